libgcsolve_a_SOURCES += \
	%D%/count_bound.c %D%/count_bound.h \
	%D%/evaluate_plan.c %D%/evaluate_plan.h \
	%D%/greedy.c \
	%D%/instance.c %D%/instance.h \
	%D%/knapsack_relaxation.c \
	%D%/lp_bound.c %D%/lp_bound.h \
	%D%/methods.h \
	%D%/single.c %D%/single.h \
	%D%/state_space.c %D%/state_space.h \
	%D%/unit_time_dfs.c \
	%D%/decomposition/search.c %D%/decomposition/search.h \
	%D%/decomposition/sequence_dfs.c %D%/decomposition/sequence_dfs.h \
	%D%/labelling/beam_search.c %D%/labelling/beam_search.h \
	%D%/labelling/lagrangian_bound.c %D%/labelling/lagrangian_bound.h \
	%D%/labelling/search.c %D%/labelling/search.h \
	%D%/labelling/time_grid.c %D%/labelling/time_grid.h \
	%D%/periodic/block_heuristic.c \
	%D%/periodic/relaxed_cycle_bound.c \
	%D%/periodic/search.c \
	%D%/periodic/state_graph.c %D%/periodic/state_graph.h \
	%D%/sweep/bound.c \
	%D%/sweep/joint_states.c %D%/sweep/joint_states.h \
	%D%/sweep/line.c %D%/sweep/line.h
