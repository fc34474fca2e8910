libgcsolve_a_SOURCES += \
	%D%/explain.c %D%/explain.h \
	%D%/steps.c %D%/steps.h \
	%D%/terminal.c %D%/terminal.h
