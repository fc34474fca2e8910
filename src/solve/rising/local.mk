libgcsolve_a_SOURCES += \
	%D%/branch_and_bound.c %D%/branch_and_bound.h \
	%D%/carrier_bound.c %D%/carrier_bound.h \
	%D%/lagrangian_bound.c %D%/lagrangian_bound.h \
	%D%/pricing_dp.c %D%/pricing_dp.h \
	%D%/repair_heuristic.c %D%/repair_heuristic.h \
	%D%/rising.c %D%/rising.h
