libgcsolve_a_SOURCES += \
	%D%/blows.c %D%/blows.h \
	%D%/instance.c %D%/instance.h \
	%D%/state.c %D%/state.h \
	%D%/turn.c %D%/turn.h
