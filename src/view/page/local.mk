libgcsolve_a_SOURCES += \
	%D%/card.c %D%/card.h \
	%D%/curves.c %D%/curves.h \
	%D%/entry.c %D%/entry.h \
	%D%/heat.c %D%/heat.h \
	%D%/html.c %D%/html.h \
	%D%/report.c %D%/report.h \
	%D%/style.c %D%/style.h
