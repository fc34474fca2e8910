check_PROGRAMS += \
	%D%/test_diagnostics \
	%D%/test_failures \
	%D%/test_written_rows
%C%_test_failures_LDFLAGS = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=write,--wrap=fsync,--wrap=rename
