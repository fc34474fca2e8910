check_PROGRAMS += \
	%D%/test_explain \
	%D%/test_report \
	%D%/test_plan_segment
EXTRA_DIST += %D%/plans.h
