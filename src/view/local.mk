libgcsolve_a_SOURCES += \
	%D%/chance_text.c %D%/chance_text.h \
	%D%/phrases.c %D%/phrases.h \
	%D%/plan_segment.c %D%/plan_segment.h \
	%D%/solved_row.h \
	%D%/summary.c %D%/summary.h

include %D%/page/local.mk
include %D%/terminal/local.mk
