check_PROGRAMS += \
	%D%/test_mana \
	%D%/test_methods
