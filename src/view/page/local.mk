libgcsolve_a_SOURCES += \
	%D%/assumptions.c %D%/assumptions.h \
	%D%/card.c %D%/card.h \
	%D%/curves.c %D%/curves.h \
	%D%/entry.c %D%/entry.h \
	%D%/findings.c %D%/findings.h \
	%D%/grid.c %D%/grid.h \
	%D%/heat.c %D%/heat.h \
	%D%/html.c %D%/html.h \
	%D%/outliers.c %D%/outliers.h \
	%D%/report.c %D%/report.h \
	%D%/style.c %D%/style.h \
	%D%/timeline.c %D%/timeline.h
