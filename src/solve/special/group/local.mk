libgcsolve_a_SOURCES += \
	%D%/aggregate.c \
	%D%/annealing.c \
	%D%/assignment_dfs.c \
	%D%/chain.h \
	%D%/count_search.c \
	%D%/cutting_stock.c %D%/cutting_stock.h \
	%D%/greedy_targeting.c \
	%D%/group.c %D%/group.h \
	%D%/instance.c %D%/instance.h \
	%D%/lagrangian_bound.c \
	%D%/methods.h \
	%D%/order_search.c \
	%D%/pricing_dp.c %D%/pricing_dp.h
