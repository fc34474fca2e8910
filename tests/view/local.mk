check_PROGRAMS += \
	%D%/test_explain \
	%D%/test_report \
	%D%/test_stretch
EXTRA_DIST += %D%/plans.h
