EXTRA_DIST += .clang-format .clang-tidy scripts/lint

.PHONY: lint format
lint: config.h
	@$(srcdir)/scripts/lint -std=gnu11 $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CHECK_CFLAGS)
format:
	@$(srcdir)/scripts/lint --fix-format
