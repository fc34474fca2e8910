libgcsolve_a_SOURCES += \
	%D%/chart.c %D%/chart.h \
	%D%/explain.c %D%/explain.h \
	%D%/odds.c %D%/odds.h \
	%D%/steps.c %D%/steps.h \
	%D%/terminal.c %D%/terminal.h
