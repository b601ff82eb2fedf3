AC_PREREQ([2.69])
AC_INIT([splex], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([src/cli/main.c])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB

PKG_CHECK_MODULES([ENGINE], [glib-2.0 >= 2.68 gmp yaml-0.1 expat jansson])
PKG_CHECK_MODULES([CURSES], [ncursesw])
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([make check needs Check])])

dnl Neither of these has a pkg-config file.
AC_CHECK_HEADER([csv.h], [], [AC_MSG_ERROR([libcsv is missing (Debian: libcsv-dev)])])
AC_LANG_PUSH([C++])
AC_CHECK_HEADER([minisat/core/Solver.h], [], [AC_MSG_ERROR([MiniSat is missing (Debian: minisat)])])
AC_LANG_POP([C++])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
