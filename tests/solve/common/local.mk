check_PROGRAMS += \
	%D%/test_arithmetic
