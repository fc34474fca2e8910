check_PROGRAMS += \
	%D%/test_margins \
	%D%/test_tuning
