libgcsolve_a_SOURCES += \
	%D%/backward_induction.c \
	%D%/cast_graph.c %D%/cast_graph.h \
	%D%/chance.c %D%/chance.h \
	%D%/evaluate.c %D%/evaluate.h \
	%D%/hits.c %D%/hits.h \
	%D%/layers.c %D%/layers.h \
	%D%/potentials.c %D%/potentials.h \
	%D%/rate_bound.c \
	%D%/uneven_layers.c \
	%D%/value_iteration.c
