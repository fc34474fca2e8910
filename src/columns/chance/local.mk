libgcsolve_a_SOURCES += \
	%D%/read_rolls.c %D%/read_rolls.h
