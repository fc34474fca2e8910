check_PROGRAMS += %D%/test_effort

include %D%/bounce/local.mk
include %D%/chance/local.mk
include %D%/common/local.mk
include %D%/duel/local.mk
include %D%/search/local.mk
include %D%/group/local.mk
include %D%/mana/local.mk
include %D%/priority/local.mk
include %D%/single/local.mk
