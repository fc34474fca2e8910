check_PROGRAMS += \
	%D%/test_decimal \
	%D%/test_limits \
	%D%/test_words
