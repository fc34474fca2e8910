check_PROGRAMS += \
	%D%/test_topics
