libgcsolve_a_SOURCES += \
	%D%/assignment_dfs.c %D%/assignment_dfs.h \
	%D%/assignment_local_search.c %D%/assignment_local_search.h \
	%D%/chain.h \
	%D%/count_search.c %D%/count_search.h \
	%D%/deal.c %D%/deal.h \
	%D%/greedy_targeting.c %D%/greedy_targeting.h \
	%D%/group.c %D%/group.h \
	%D%/instance.c %D%/instance.h \
	%D%/surrogate_weights.c %D%/surrogate_weights.h
