libgcsolve_a_SOURCES += \
	%D%/bounds.c %D%/bounds.h \
	%D%/cell_grid.c %D%/cell_grid.h \
	%D%/control_graph.c %D%/control_graph.h \
	%D%/draws.c %D%/draws.h \
	%D%/duel.c %D%/duel.h \
	%D%/hp_axis.c %D%/hp_axis.h \
	%D%/planes.c %D%/planes.h \
	%D%/priority_rule.c %D%/priority_rule.h \
	%D%/race_rate.c %D%/race_rate.h \
	%D%/table_strategy.c %D%/table_strategy.h \
	%D%/twin.c %D%/twin.h \
	%D%/value_iteration.c %D%/value_iteration.h
