libgcsolve_a_SOURCES += \
	%D%/chance.c %D%/chance.h
