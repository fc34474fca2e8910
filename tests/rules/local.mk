check_PROGRAMS += \
	%D%/test_plan \
	%D%/test_replay %D%/test_step
