libgcsolve_a_SOURCES += \
	%D%/priority_play.c %D%/priority_play.h \
	%D%/strong_first.c
