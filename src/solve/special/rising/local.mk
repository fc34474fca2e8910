libgcsolve_a_SOURCES += \
	%D%/branch_and_bound.c \
	%D%/bulk_search.c \
	%D%/lagrangian_bound.c \
	%D%/methods.h \
	%D%/repair_heuristic.c \
	%D%/rising.c %D%/rising.h
