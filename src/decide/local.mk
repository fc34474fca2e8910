libgcsolve_a_SOURCES += \
	%D%/change.c %D%/change.h \
	%D%/decide.h \
	%D%/diff.c \
	%D%/repeats.c %D%/repeats.h \
	%D%/result_file.c %D%/result_file.h \
	%D%/text_index.c %D%/text_index.h \
	%D%/tune.c \
	%D%/usage.c
