include %D%/analysis/local.mk
include %D%/base/local.mk
include %D%/batch/local.mk
include %D%/cli/local.mk
include %D%/columns/local.mk
include %D%/decide/local.mk
include %D%/formula/local.mk
include %D%/import/local.mk
include %D%/kits/local.mk
include %D%/request/local.mk
include %D%/rules/local.mk
include %D%/sheet/local.mk
include %D%/solve/local.mk
include %D%/view/local.mk
libgcsolve_a_SOURCES += %D%/batch/axis_trend.c %D%/batch/axis_trend.h %D%/cli/decide.c
