libgcsolve_a_SOURCES += \
	%D%/change.c %D%/change.h \
	%D%/diff.c %D%/diff.h \
	%D%/old_rows.c %D%/old_rows.h \
	%D%/percent.h \
	%D%/repeats.c %D%/repeats.h \
	%D%/result_file.c %D%/result_file.h \
	%D%/skill_use.c %D%/skill_use.h \
	%D%/text_index.c %D%/text_index.h \
	%D%/tune.c %D%/tune.h \
	%D%/usage.c %D%/usage.h
