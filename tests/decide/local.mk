check_PROGRAMS += \
	%D%/test_change \
	%D%/test_text_index
