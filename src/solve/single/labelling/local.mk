libgcsolve_a_SOURCES += \
	%D%/beam_search.c %D%/beam_search.h \
	%D%/dominance.c %D%/dominance.h \
	%D%/lagrangian_bound.c %D%/lagrangian_bound.h \
	%D%/search.c %D%/search.h \
	%D%/time_grid.c %D%/time_grid.h
