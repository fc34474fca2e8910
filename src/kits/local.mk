libgcsolve_a_SOURCES += \
	%D%/bad_skills.c %D%/bad_skills.h \
	%D%/kit.h \
	%D%/kit_wide.c %D%/kit_wide.h \
	%D%/kits.c %D%/kits.h \
	%D%/loadout.c %D%/loadout.h \
	%D%/owners.c %D%/owners.h \
	%D%/table.c %D%/table.h
