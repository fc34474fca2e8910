libgcsolve_a_SOURCES += \
	%D%/skill_table.c %D%/skill_table.h
