libgcsolve_a_SOURCES += \
	%D%/check.c %D%/check.h \
	%D%/clocks.c %D%/clocks.h \
	%D%/forward_pass.c %D%/forward_pass.h \
	%D%/kill_times.c %D%/kill_times.h \
	%D%/outcomes.c %D%/outcomes.h \
	%D%/policy.c %D%/policy.h \
	%D%/profile.c %D%/profile.h
