libgcsolve_a_SOURCES += \
	%D%/beam_search.c %D%/beam_search.h \
	%D%/dominance.c %D%/dominance.h \
	%D%/effects.c %D%/effects.h \
	%D%/instance.c %D%/instance.h \
	%D%/lagrangian_bound.c %D%/lagrangian_bound.h \
	%D%/price_tuning.c %D%/price_tuning.h \
	%D%/prices.c %D%/prices.h \
	%D%/priority_list.c %D%/priority_list.h \
	%D%/reachability.c %D%/reachability.h \
	%D%/relaxation.c %D%/relaxation.h \
	%D%/schedule.c %D%/schedule.h \
	%D%/state.c %D%/state.h
