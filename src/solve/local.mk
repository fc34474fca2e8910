libgcsolve_a_SOURCES += \
	%D%/bounce_dispatch.c %D%/bounce_dispatch.h \
	%D%/solve.c %D%/solve.h \
	%D%/timed_dispatch.c %D%/timed_dispatch.h

include %D%/bounce/local.mk
include %D%/chance/local.mk
include %D%/common/local.mk
include %D%/effects/local.mk
include %D%/group/local.mk
include %D%/mana/local.mk
include %D%/priority/local.mk
include %D%/rising/local.mk
include %D%/single/local.mk
