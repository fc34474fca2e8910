check_PROGRAMS += \
	%D%/test_bounce \
	%D%/test_methods
