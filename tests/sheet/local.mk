check_PROGRAMS += \
	%D%/test_reader
