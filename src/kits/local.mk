libgcsolve_a_SOURCES += \
	%D%/added_skills.c %D%/added_skills.h \
	%D%/bad_skills.c %D%/bad_skills.h \
	%D%/kits.c %D%/kits.h \
	%D%/loadout.c %D%/loadout.h \
	%D%/table.c %D%/table.h
