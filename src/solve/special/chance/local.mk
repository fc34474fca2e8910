libgcsolve_a_SOURCES += \
	%D%/backward_induction.c \
	%D%/beam.c %D%/beam.h \
	%D%/cast_graph.c %D%/cast_graph.h \
	%D%/chance.c %D%/chance.h \
	%D%/cyclic_search.c %D%/cyclic_search.h \
	%D%/evaluate.c %D%/evaluate.h \
	%D%/hits.c %D%/hits.h \
	%D%/interpolation.c %D%/interpolation.h \
	%D%/layers.c %D%/layers.h \
	%D%/potentials.c %D%/potentials.h \
	%D%/rate_bound.c \
	%D%/rents.c %D%/rents.h \
	%D%/subgraph.c %D%/subgraph.h \
	%D%/uneven_layers.c \
	%D%/value_iteration.c
