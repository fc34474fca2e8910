libgcsolve_a_SOURCES += \
	%D%/arithmetic.c %D%/arithmetic.h \
	%D%/components.c %D%/components.h \
	%D%/formulas.h \
	%D%/gap.h \
	%D%/hash_index.c %D%/hash_index.h \
	%D%/heap.h \
	%D%/hungarian.c %D%/hungarian.h \
	%D%/incumbent.h \
	%D%/kernels.c %D%/kernels.h \
	%D%/method.c %D%/method.h \
	%D%/nogoods.c %D%/nogoods.h \
	%D%/portfolio.c %D%/portfolio.h \
	%D%/quickselect.h \
	%D%/simplex.c %D%/simplex.h \
	%D%/work.h
