libgcsolve_a_SOURCES += \
	%D%/read_effects.c %D%/read_effects.h \
	%D%/read_links.c %D%/read_links.h
