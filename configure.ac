AC_INIT([gcsolve], [1.2.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE
AC_CHECK_TYPE([__int128], [],
  [AC_MSG_ERROR([gcsolve needs 128-bit integers: use gcc or clang on a 64-bit system])])

AC_CHECK_DECL([_WIN32], [windows=yes], [windows=no])
AM_CONDITIONAL([WINDOWS], [test $windows = yes])
AS_IF([test $windows = yes],
  [AC_CHECK_TOOL([WINDRES], [windres])
   AC_DEFINE([_POSIX_THREAD_SAFE_FUNCTIONS], [200112L], [Declares gmtime_r on Windows.])])

dnl Homebrew on Apple silicon installs where the compiler does not look.
AC_PATH_PROG([BREW], [brew])
AS_IF([test -n "$BREW" && test "`uname -s`" = Darwin],
  [brew_prefix=`$BREW --prefix`
   CPPFLAGS="$CPPFLAGS -isystem $brew_prefix/include"
   LDFLAGS="$LDFLAGS -L$brew_prefix/lib"])

dnl NEED_LIBRARY(header, function, library, Debian package, Fedora package)
AC_DEFUN([NEED_LIBRARY],
  [found=yes
   AC_CHECK_HEADER([$1], [], [found=no])
   AC_SEARCH_LIBS([$2], [$3], [], [found=no])
   AS_IF([test $found = no],
     [AC_MSG_ERROR([lib$3 is missing: install $4 (Debian, Ubuntu) or $5 (Fedora)])])])

dnl NEED_PACKAGE(variable prefix, pkg-config module, Debian package, Fedora package)
dnl Its headers count as the system's, so that the strict warnings are about our code alone.
PKG_PROG_PKG_CONFIG
AC_DEFUN([NEED_PACKAGE],
  [PKG_CHECK_MODULES([$1], [$2], [],
     [AC_MSG_ERROR([$2 is missing: install pkg-config, and $3 (Debian, Ubuntu) or $4 (Fedora)])])
   CPPFLAGS="$CPPFLAGS `echo " $$1_CFLAGS" | sed 's/ -I/ -isystem /g'`"
   LIBS="$$1_LIBS $LIBS"])

NEED_PACKAGE([UTF8PROC], [libutf8proc], [libutf8proc-dev], [utf8proc-devel])
NEED_PACKAGE([GMP], [gmp], [libgmp-dev], [gmp-devel])
NEED_PACKAGE([ZIP], [libzip >= 1.6], [libzip-dev], [libzip-devel])
NEED_PACKAGE([EXPAT], [expat], [libexpat1-dev], [expat-devel])
NEED_PACKAGE([JSON], [json-c >= 0.15], [libjson-c-dev], [json-c-devel])
NEED_LIBRARY([csv.h], [csv_parse], [csv], [libcsv-dev], [libcsv-devel])
NEED_LIBRARY([pthread.h], [pthread_create], [pthread], [libc6-dev], [glibc-devel])
NEED_LIBRARY([math.h], [sqrt], [m], [libc6-dev], [glibc-devel])

dnl GNU libiconv's header renames its functions, so the test must include it.
AC_MSG_CHECKING([for the library of iconv])
other_libs=$LIBS
for iconv_lib in "" -liconv missing; do
  AS_IF([test "$iconv_lib" = missing],
    [AC_MSG_ERROR([iconv is missing: install libc6-dev (Debian, Ubuntu) or GNU libiconv])])
  LIBS="$iconv_lib $other_libs"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[return iconv_close(iconv_open("", ""));]])],
    [break])
done
AC_MSG_RESULT([${iconv_lib:-none required}])

dnl Only `make check` needs Check, so its absence does not stop a build.
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AS_IF([test $have_check = no],
  [AC_MSG_WARN([make check needs Check: install check (Debian, Ubuntu) or check-devel (Fedora)])])
AM_CONDITIONAL([HAVE_CHECK], [test $have_check = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
