libgcsolve_a_SOURCES += \
	%D%/block_heuristic.c %D%/block_heuristic.h \
	%D%/critical_cycles.c %D%/critical_cycles.h \
	%D%/find_block.c %D%/find_block.h \
	%D%/max_cycle_ratio.c %D%/max_cycle_ratio.h \
	%D%/relaxed_cycle_bound.c %D%/relaxed_cycle_bound.h \
	%D%/search.c %D%/search.h \
	%D%/state_graph.c %D%/state_graph.h
