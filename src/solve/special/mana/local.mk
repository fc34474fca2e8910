libgcsolve_a_SOURCES += \
	%D%/branch_and_bound.c \
	%D%/branching_rule.c \
	%D%/cardinality_bound.c \
	%D%/core_complete.c %D%/core_complete.h \
	%D%/core_dp.c \
	%D%/core_items.c %D%/core_items.h \
	%D%/core_states.c %D%/core_states.h \
	%D%/dense_dp.c \
	%D%/instance.c %D%/instance.h \
	%D%/lp_bound.c %D%/lp_bound.h \
	%D%/mana.c %D%/mana.h \
	%D%/methods.h
