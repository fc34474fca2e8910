libgcsolve_a_SOURCES += \
	%D%/axis.c %D%/axis.h \
	%D%/binding.c %D%/binding.h \
	%D%/expected.c %D%/expected.h \
	%D%/field.c %D%/field.h \
	%D%/header.c %D%/header.h \
	%D%/judge_format.c %D%/judge_format.h \
	%D%/list.c %D%/list.h \
	%D%/measure.c %D%/measure.h \
	%D%/names.c %D%/names.h \
	%D%/notation.c %D%/notation.h \
	%D%/number.c %D%/number.h \
	%D%/read_scenario.c %D%/read_scenario.h \
	%D%/unit.c %D%/unit.h \
	%D%/write_cell.c %D%/write_cell.h

include %D%/chance/local.mk
include %D%/effects/local.mk
