libgcsolve_a_SOURCES += \
	%D%/aggregate.c %D%/aggregate.h \
	%D%/annealing.c %D%/annealing.h \
	%D%/assignment_dfs.c %D%/assignment_dfs.h \
	%D%/chain.h \
	%D%/count_search.c %D%/count_search.h \
	%D%/cutting_stock.c %D%/cutting_stock.h \
	%D%/greedy_targeting.c %D%/greedy_targeting.h \
	%D%/group.c %D%/group.h \
	%D%/instance.c %D%/instance.h \
	%D%/lagrangian_bound.c %D%/lagrangian_bound.h \
	%D%/order_search.c %D%/order_search.h \
	%D%/pricing_dp.c %D%/pricing_dp.h \
	%D%/targeting.c %D%/targeting.h
