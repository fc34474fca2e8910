check_PROGRAMS += \
	%D%/test_counts \
	%D%/test_long_fights \
	%D%/test_rotation \
	%D%/test_timed \
	%D%/test_timed_relations
