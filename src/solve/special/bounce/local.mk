libgcsolve_a_SOURCES += \
	%D%/beam_layer.c %D%/beam_layer.h \
	%D%/beam_search.c %D%/beam_search.h \
	%D%/birkhoff.c \
	%D%/bounce.c %D%/bounce.h \
	%D%/column_generation.c \
	%D%/depth_first.c \
	%D%/instance.c %D%/instance.h \
	%D%/lagrangian_bound.c %D%/lagrangian_bound.h \
	%D%/master_lp.c %D%/master_lp.h \
	%D%/methods.h \
	%D%/pricing_exact.c %D%/pricing_exact.h \
	%D%/pricing_lp.c %D%/pricing_lp.h
