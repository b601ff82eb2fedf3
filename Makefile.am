# One non-recursive build. Each part lists its own files and tests in a part.am beside them.

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir) $(ENGINE_CFLAGS) $(CHECK_CFLAGS) \
	-DSPLEX_DATA_DIR='"$(pkgdatadir)"'
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	$(WERROR)
AM_CXXFLAGS = -Wall -Wextra $(WERROR)
AM_DEFAULT_SOURCE_EXT = .c
ARFLAGS = cr

# Loading the shared C++ library would be a third of the time that a small command takes.
ENGINE = libsplex.a $(ENGINE_LIBS) -lcsv -l:libminisat.a -l:libstdc++.a -lm
AM_LDFLAGS = -static-libgcc

noinst_LIBRARIES = libsplex.a
libsplex_a_SOURCES =

bin_PROGRAMS = splex
splex_SOURCES =
splex_LDADD = $(ENGINE) $(CURSES_LIBS)

check_PROGRAMS =
EXTRA_PROGRAMS =
EXTRA_DIST = bootstrap LICENSE docs
CLEANFILES = $(EXTRA_PROGRAMS)
nobase_dist_pkgdata_DATA =
UNIT_TESTS =
SCRIPT_TESTS =
BENCHMARKS =

include src/base/part.am
include src/model/part.am
include src/formats/part.am
include src/logic/part.am
include src/sat/part.am
include src/count/part.am
include src/analysis/part.am
include src/suite/part.am
include src/order/part.am
include src/reach/part.am
include src/session/part.am
include src/render/part.am
include src/command/part.am
include src/cli/part.am
include ui/part.am
include docs/part.am
include tests/part.am
