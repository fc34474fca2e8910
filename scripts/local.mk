EXTRA_DIST += setup .ci/run .clang-format .clang-tidy scripts/draw-report scripts/lint \
	scripts/need-packages scripts/try-install

.PHONY: lint format
lint: config.h examples.inc
	@$(srcdir)/scripts/lint -std=gnu11 $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CHECK_CFLAGS) \
		$(JSON_CFLAGS)
format:
	@$(srcdir)/scripts/lint --fix-format
