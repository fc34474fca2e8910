check_PROGRAMS += \
	%D%/test_header \
	%D%/test_list \
	%D%/test_number \
	%D%/test_roll
