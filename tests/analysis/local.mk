check_PROGRAMS += \
	%D%/test_margins
