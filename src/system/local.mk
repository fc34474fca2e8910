libgcsolve_a_SOURCES += \
	%D%/libc.h \
	%D%/path.h \
	%D%/system.h
EXTRA_DIST += %D%/gcsolve.manifest

if WINDOWS
# mingw's isinf and isfinite draw this warning wherever they get a double.
AM_CFLAGS += -Wno-float-conversion
libgcsolve_a_SOURCES += %D%/windows.c
gcsolve_LDADD += %D%/manifest.o
CLEANFILES += %D%/manifest.o
# The main thread solves rows too, so it needs the stack that batch/pool.c gives the others.
gcsolve_LDFLAGS = -Wl,--stack,8388608
%D%/manifest.o: %D%/gcsolve.manifest
	$(AM_V_GEN)$(MKDIR_P) %D% && echo '1 24 "$(srcdir)/%D%/gcsolve.manifest"' | $(WINDRES) -J rc -O coff -o $@
else
libgcsolve_a_SOURCES += %D%/posix.c
endif
