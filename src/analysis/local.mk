libgcsolve_a_SOURCES += \
	%D%/margins.c %D%/margins.h
