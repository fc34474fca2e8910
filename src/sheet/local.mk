libgcsolve_a_SOURCES += \
	%D%/atomic_file.c %D%/atomic_file.h \
	%D%/decoder.c %D%/decoder.h \
	%D%/encoding.c %D%/encoding.h \
	%D%/format.c %D%/format.h \
	%D%/reader.c %D%/reader.h \
	%D%/text_table.c %D%/text_table.h
