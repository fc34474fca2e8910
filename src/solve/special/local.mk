include %D%/bounce/local.mk
include %D%/chance/local.mk
include %D%/group/local.mk
include %D%/mana/local.mk
include %D%/priority/local.mk
include %D%/rising/local.mk
include %D%/single/local.mk
