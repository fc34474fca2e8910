libgcsolve_a_SOURCES += \
	%D%/instance.c %D%/instance.h \
	%D%/state.c %D%/state.h
