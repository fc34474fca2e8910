libgcsolve_a_SOURCES += \
	%D%/duel_tables.c %D%/duel_tables.h \
	%D%/explain.c %D%/explain.h \
	%D%/plan_tables.c %D%/plan_tables.h \
	%D%/terminal.c %D%/terminal.h
