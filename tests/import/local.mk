check_PROGRAMS += \
	%D%/test_header_hints
