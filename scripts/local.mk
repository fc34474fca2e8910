EXTRA_DIST += setup .ci/run .clang-format .clang-tidy scripts/build-windows \
	scripts/build-windows-libraries scripts/draw-report scripts/lint scripts/need-packages \
	scripts/try-install scripts/try-macos

.PHONY: lint format try-macos
lint: config.h examples.inc
	@$(srcdir)/scripts/lint -std=gnu11 $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CHECK_CFLAGS) \
		$(JSON_CFLAGS)
format:
	@$(srcdir)/scripts/lint --fix-format
try-macos: config.h examples.inc
	@$(srcdir)/scripts/try-macos $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(AM_CFLAGS)
