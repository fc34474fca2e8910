libgcsolve_a_SOURCES += \
	%D%/certify.c %D%/certify.h \
	%D%/estimate.c %D%/estimate.h \
	%D%/fight_outcomes.c %D%/fight_outcomes.h \
	%D%/margins.c %D%/margins.h \
	%D%/threshold.c %D%/threshold.h \
	%D%/trend.c %D%/trend.h \
	%D%/unproven.c %D%/unproven.h
