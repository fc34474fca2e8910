libgcsolve_a_SOURCES += \
	%D%/branch_and_bound.c \
	%D%/cardinality_bound.c \
	%D%/core_dp.c \
	%D%/dense_dp.c \
	%D%/instance.c %D%/instance.h \
	%D%/lp_bound.c \
	%D%/mana.c %D%/mana.h \
	%D%/methods.h
