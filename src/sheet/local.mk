libgcsolve_a_SOURCES += \
	%D%/atomic_file.c %D%/atomic_file.h \
	%D%/csv_read.c %D%/csv_read.h \
	%D%/decoder.c %D%/decoder.h \
	%D%/encoding.c %D%/encoding.h \
	%D%/format.c %D%/format.h \
	%D%/reader.c %D%/reader.h \
	%D%/record.c %D%/record.h \
	%D%/text_table.c %D%/text_table.h \
	%D%/writer.c %D%/writer.h
