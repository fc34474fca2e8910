libgcsolve_a_SOURCES += \
	%D%/answer.c %D%/answer.h \
	%D%/axis_trend.c %D%/axis_trend.h \
	%D%/batch.c %D%/batch.h \
	%D%/breakpoints.c %D%/breakpoints.h \
	%D%/compute.c %D%/compute.h \
	%D%/further_tables.c %D%/further_tables.h \
	%D%/in_place.c %D%/in_place.h \
	%D%/job.c %D%/job.h \
	%D%/kind_warnings.c %D%/kind_warnings.h \
	%D%/layout.c %D%/layout.h \
	%D%/overrides.c %D%/overrides.h \
	%D%/own_plan.c %D%/own_plan.h \
	%D%/pool.c %D%/pool.h \
	%D%/probe.h \
	%D%/progress.c %D%/progress.h \
	%D%/sink.c %D%/sink.h \
	%D%/source.c %D%/source.h \
	%D%/write_back.c %D%/write_back.h
