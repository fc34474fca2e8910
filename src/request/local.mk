libgcsolve_a_SOURCES += \
	%D%/request.c %D%/request.h \
	%D%/table_request.c %D%/table_request.h
