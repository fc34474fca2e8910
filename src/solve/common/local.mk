libgcsolve_a_SOURCES += \
	%D%/arithmetic.c %D%/arithmetic.h \
	%D%/double_double.h \
	%D%/formulas.h \
	%D%/heap.h \
	%D%/hungarian.c %D%/hungarian.h \
	%D%/nogoods.c %D%/nogoods.h \
	%D%/simplex.c %D%/simplex.h \
	%D%/work.h
