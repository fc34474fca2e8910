libgcsolve_a_SOURCES += \
	%D%/enumerate_counts.c %D%/enumerate_counts.h \
	%D%/search.c %D%/search.h \
	%D%/sequence_dfs.c %D%/sequence_dfs.h
