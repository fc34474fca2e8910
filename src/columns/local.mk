libgcsolve_a_SOURCES += \
	%D%/axis.c %D%/axis.h \
	%D%/expected.c %D%/expected.h \
	%D%/field.c %D%/field.h \
	%D%/header.c %D%/header.h \
	%D%/judge_format.c %D%/judge_format.h \
	%D%/list.c %D%/list.h \
	%D%/number.c %D%/number.h \
	%D%/read_effects.c %D%/read_effects.h \
	%D%/read_rolls.c %D%/read_rolls.h \
	%D%/read_scenario.c %D%/read_scenario.h \
	%D%/roll_text.c %D%/roll_text.h \
	%D%/write_cell.c %D%/write_cell.h
