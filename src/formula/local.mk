libgcsolve_a_SOURCES += \
	%D%/annotate.c %D%/annotate.h \
	%D%/defaults.c %D%/defaults.h \
	%D%/fetch.c %D%/fetch.h \
	%D%/formulas.c %D%/formulas.h \
	%D%/fraction.c %D%/fraction.h \
	%D%/lists.c %D%/lists.h \
	%D%/lookup.c %D%/lookup.h \
	%D%/program.c %D%/program.h \
	%D%/result.c %D%/result.h \
	%D%/scope.c %D%/scope.h \
	%D%/slope.c %D%/slope.h \
	%D%/syntax.c %D%/syntax.h \
	%D%/texts.c %D%/texts.h \
	%D%/value.c %D%/value.h \
	%D%/varied.c %D%/varied.h
