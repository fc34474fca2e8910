libgcsolve_a_SOURCES += \
	%D%/lagrangian_bound.c %D%/lagrangian_bound.h \
	%D%/price_tuning.c %D%/price_tuning.h \
	%D%/prices.c %D%/prices.h \
	%D%/relaxation.c %D%/relaxation.h
