libgcsolve_a_SOURCES += \
	%D%/atomic_file.c %D%/atomic_file.h \
	%D%/csv_read.c %D%/csv_read.h \
	%D%/decoder.c %D%/decoder.h \
	%D%/encoding.c %D%/encoding.h \
	%D%/format.c %D%/format.h \
	%D%/reader.c %D%/reader.h \
	%D%/record.c %D%/record.h \
	%D%/spool.c %D%/spool.h \
	%D%/text_table.c \
	%D%/writer.c %D%/writer.h \
	%D%/json/documents.c %D%/json/documents.h \
	%D%/json/json_read.c %D%/json/json_read.h \
	%D%/json/row_store.c %D%/json/row_store.h \
	%D%/json/rows.c %D%/json/rows.h \
	%D%/json/shapes.c %D%/json/shapes.h \
	%D%/xlsx/contents.c %D%/xlsx/contents.h \
	%D%/xlsx/out_package.c %D%/xlsx/out_package.h \
	%D%/xlsx/out_sheet.c %D%/xlsx/out_sheet.h \
	%D%/xlsx/out_styles.c %D%/xlsx/out_styles.h \
	%D%/xlsx/package.c %D%/xlsx/package.h \
	%D%/xlsx/strings.c %D%/xlsx/strings.h \
	%D%/xlsx/totals.c %D%/xlsx/totals.h \
	%D%/xlsx/values.c %D%/xlsx/values.h \
	%D%/xlsx/worksheet.c %D%/xlsx/worksheet.h \
	%D%/xlsx/xlsx_read.c %D%/xlsx/xlsx_read.h \
	%D%/xlsx/xlsx_write.c
