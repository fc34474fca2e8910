libgcsolve_a_SOURCES += \
	%D%/bad_skills.c %D%/bad_skills.h \
	%D%/kits.c %D%/kits.h \
	%D%/loadout.c %D%/loadout.h \
	%D%/table.c %D%/table.h
