libgcsolve_a_SOURCES += \
	%D%/effects.c %D%/effects.h
