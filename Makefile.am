# One non-recursive build. Each local.mk lists the files of its folder.

WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wvla -Wundef
AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/tests -I$(srcdir)/bench
# Fused multiply-adds would let a search's floating-point hints differ between machines.
AM_CFLAGS = -std=gnu11 -pthread -ffp-contract=off $(WARNINGS) $(WERROR) $(CHECK_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS = gcsolve
gcsolve_SOURCES = src/main.c
gcsolve_LDADD = libgcsolve.a

dist_man_MANS = man/gcsolve.1
dist_doc_DATA = README.md NEWS LICENSE
bashdir = $(datadir)/bash-completion/completions
dist_bash_DATA = completion/gcsolve
zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = completion/_gcsolve
fishdir = $(datadir)/fish/vendor_completions.d
dist_fish_DATA = completion/gcsolve.fish

noinst_LIBRARIES = libgcsolve.a
libgcsolve_a_SOURCES =

# A test program is the one file of its name, linked with the support library.
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES =
LDADD = tests/libsupport.a libgcsolve.a $(CHECK_LIBS)
check_PROGRAMS =
TESTS = $(check_PROGRAMS) $(SCRIPT_TESTS)

EXTRA_PROGRAMS =
EXTRA_DIST =
CLEANFILES = $(EXTRA_PROGRAMS)

include src/local.mk
include data/local.mk
include docs/local.mk
include tests/local.mk
include bench/local.mk
include scripts/local.mk
