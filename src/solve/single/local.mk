libgcsolve_a_SOURCES += \
	%D%/count_bound.c %D%/count_bound.h \
	%D%/evaluate_plan.c %D%/evaluate_plan.h \
	%D%/greedy.c %D%/greedy.h \
	%D%/instance.c %D%/instance.h \
	%D%/knapsack_relaxation.c %D%/knapsack_relaxation.h \
	%D%/lp_bound.c %D%/lp_bound.h \
	%D%/schedule.c %D%/schedule.h \
	%D%/single.c %D%/single.h \
	%D%/state_space.c %D%/state_space.h \
	%D%/unit_time_dfs.c %D%/unit_time_dfs.h

include %D%/decomposition/local.mk
include %D%/labelling/local.mk
include %D%/periodic/local.mk
