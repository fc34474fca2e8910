libgcsolve_a_SOURCES += \
	%D%/card.c %D%/card.h \
	%D%/curves.c %D%/curves.h \
	%D%/entry.c %D%/entry.h \
	%D%/explain.c %D%/explain.h \
	%D%/heat.c %D%/heat.h \
	%D%/html.c %D%/html.h \
	%D%/phrases.c %D%/phrases.h \
	%D%/report.c %D%/report.h \
	%D%/steps.c %D%/steps.h \
	%D%/stretch.c %D%/stretch.h \
	%D%/style.c %D%/style.h \
	%D%/subject.h \
	%D%/summary.c %D%/summary.h \
	%D%/terminal.c %D%/terminal.h
