libgcsolve_a_SOURCES += \
	%D%/read_rolls.c %D%/read_rolls.h \
	%D%/roll_text.c %D%/roll_text.h
