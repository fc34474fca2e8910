check_PROGRAMS += \
	%D%/test_priority_play
