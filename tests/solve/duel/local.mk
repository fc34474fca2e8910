check_PROGRAMS += %D%/test_duel
tests_solve_duel_test_duel_SOURCES = %D%/test_duel.c \
	%D%/exact_search.c %D%/exact_search.h \
	%D%/random_rows.c %D%/random_rows.h \
	%D%/slow_rules.c %D%/slow_rules.h
