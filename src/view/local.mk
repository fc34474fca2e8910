libgcsolve_a_SOURCES += \
	%D%/chance_text.c %D%/chance_text.h \
	%D%/choice_map.c %D%/choice_map.h \
	%D%/duel_profile.c %D%/duel_profile.h \
	%D%/duel_text.c %D%/duel_text.h \
	%D%/phrases.c %D%/phrases.h \
	%D%/plan_segment.c %D%/plan_segment.h \
	%D%/solved_row.h \
	%D%/summary.c %D%/summary.h

include %D%/page/local.mk
include %D%/terminal/local.mk
