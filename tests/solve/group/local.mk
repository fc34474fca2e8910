check_PROGRAMS += \
	%D%/test_group
