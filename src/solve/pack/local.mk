libgcsolve_a_SOURCES += \
	src/solve/pack/aim.c src/solve/pack/aim.h \
	src/solve/pack/balance.c src/solve/pack/balance.h \
	src/solve/pack/deal.c src/solve/pack/deal.h \
	src/solve/pack/hunt.c src/solve/pack/hunt.h \
	src/solve/pack/matching.c src/solve/pack/matching.h \
	src/solve/pack/mixes.c src/solve/pack/mixes.h \
	src/solve/pack/pack.c src/solve/pack/pack.h \
	src/solve/pack/rising.c src/solve/pack/rising.h \
	src/solve/pack/simplex.c src/solve/pack/simplex.h \
	src/solve/pack/solve.c src/solve/pack/solve.h \
	src/solve/pack/table.c src/solve/pack/table.h \
	src/solve/pack/tolls.c src/solve/pack/tolls.h \
	src/solve/pack/trade.c src/solve/pack/trade.h \
	src/solve/pack/ways.c src/solve/pack/ways.h

check_PROGRAMS += tests/solve/test_pack
