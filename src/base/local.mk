libgcsolve_a_SOURCES += \
	%D%/arena.c %D%/arena.h \
	%D%/array.h \
	%D%/budget.c %D%/budget.h \
	%D%/decimal.c %D%/decimal.h \
	%D%/diagnostic.c %D%/diagnostic.h \
	%D%/diagnostic_log.c %D%/diagnostic_log.h \
	%D%/display.c %D%/display.h \
	%D%/results.c %D%/results.h \
	%D%/span.h \
	%D%/text.c %D%/text.h \
	%D%/wide.c %D%/wide.h \
	%D%/words.c %D%/words.h
