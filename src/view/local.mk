libgcsolve_a_SOURCES += \
	%D%/luck.c %D%/luck.h \
	%D%/marks.c %D%/marks.h \
	%D%/phrases.c %D%/phrases.h \
	%D%/stretch.c %D%/stretch.h \
	%D%/subject.h \
	%D%/summary.c %D%/summary.h

include %D%/page/local.mk
include %D%/terminal/local.mk
