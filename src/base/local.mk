libgcsolve_a_SOURCES += \
	%D%/arena.c %D%/arena.h \
	%D%/budget.c %D%/budget.h \
	%D%/decimal.c %D%/decimal.h \
	%D%/digest.c %D%/digest.h \
	%D%/display.c %D%/display.h \
	%D%/hash.h \
	%D%/problem.c %D%/problem.h \
	%D%/span.h \
	%D%/text.c %D%/text.h \
	%D%/wide.h \
	%D%/words.c %D%/words.h
