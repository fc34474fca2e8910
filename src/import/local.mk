libgcsolve_a_SOURCES += \
	%D%/bound_sheet.c %D%/bound_sheet.h \
	%D%/classify_row.c %D%/classify_row.h \
	%D%/find_header.c %D%/find_header.h \
	%D%/input.c %D%/input.h
