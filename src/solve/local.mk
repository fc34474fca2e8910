libgcsolve_a_SOURCES += \
	%D%/solve.c %D%/solve.h

include %D%/bounds/local.mk
include %D%/common/local.mk
include %D%/duel/local.mk
include %D%/model/local.mk
include %D%/search/local.mk
include %D%/special/local.mk
