libgcsolve_a_SOURCES += \
	%D%/advice.c %D%/advice.h \
	%D%/bound_sheet.c %D%/bound_sheet.h \
	%D%/classify_row.c %D%/classify_row.h \
	%D%/find_header.c %D%/find_header.h \
	%D%/header_hints.c %D%/header_hints.h \
	%D%/input.c %D%/input.h \
	%D%/labels.c %D%/labels.h \
	%D%/named_headers.c %D%/named_headers.h \
	%D%/sample.c %D%/sample.h \
	%D%/sheet_checks.c %D%/sheet_checks.h \
	%D%/short_names.c %D%/short_names.h \
	%D%/survey.c %D%/survey.h \
	%D%/unread.c %D%/unread.h \
	%D%/unread_notes.c %D%/unread_notes.h \
	%D%/workbook_notes.c %D%/workbook_notes.h
