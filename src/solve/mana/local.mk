libgcsolve_a_SOURCES += \
	%D%/branch_and_bound.c %D%/branch_and_bound.h \
	%D%/branching_rule.c %D%/branching_rule.h \
	%D%/cardinality_bound.c %D%/cardinality_bound.h \
	%D%/core_complete.c %D%/core_complete.h \
	%D%/core_dp.c %D%/core_dp.h \
	%D%/core_items.c %D%/core_items.h \
	%D%/core_states.c %D%/core_states.h \
	%D%/dense_dp.c %D%/dense_dp.h \
	%D%/instance.c %D%/instance.h \
	%D%/lp_bound.c %D%/lp_bound.h \
	%D%/mana.c %D%/mana.h
