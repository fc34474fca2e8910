libgcsolve_a_SOURCES += \
	%D%/beam_search.c \
	%D%/birkhoff.c \
	%D%/bounce.c %D%/bounce.h \
	%D%/column_generation.c %D%/column_generation.h \
	%D%/depth_first.c \
	%D%/instance.c %D%/instance.h \
	%D%/master_lp.c \
	%D%/methods.h \
	%D%/pricing.c
