check_PROGRAMS += \
	%D%/test_bout %D%/test_kill_times %D%/test_plan \
	%D%/test_replay %D%/test_step
