libgcsolve_a_SOURCES += \
	%D%/branch_and_bound.c %D%/branch_and_bound.h \
	%D%/bulk_search.c %D%/bulk_search.h \
	%D%/lagrangian_bound.c %D%/lagrangian_bound.h \
	%D%/repair_heuristic.c %D%/repair_heuristic.h \
	%D%/rising.c %D%/rising.h
