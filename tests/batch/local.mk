check_PROGRAMS += \
	%D%/test_failures
%C%_test_failures_LDFLAGS = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=write,--wrap=fsync,--wrap=rename
