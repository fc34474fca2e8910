libgcsolve_a_SOURCES += \
	%D%/card.c %D%/card.h \
	%D%/curves.c %D%/curves.h \
	%D%/duel_card.c %D%/duel_card.h \
	%D%/entry.c %D%/entry.h \
	%D%/figure.c %D%/figure.h \
	%D%/findings.c %D%/findings.h \
	%D%/heat.c %D%/heat.h \
	%D%/html.c %D%/html.h \
	%D%/matchups.c %D%/matchups.h \
	%D%/outliers.c %D%/outliers.h \
	%D%/report.c %D%/report.h \
	%D%/style.c \
	%D%/timeline.c %D%/timeline.h
