libgcsolve_a_SOURCES += \
	%D%/request.c %D%/request.h
