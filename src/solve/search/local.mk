libgcsolve_a_SOURCES += \
	%D%/beam_search.c %D%/beam_search.h \
	%D%/buff_starts.c %D%/buff_starts.h \
	%D%/dominance.c %D%/dominance.h \
	%D%/dominance_index.c %D%/dominance_index.h \
	%D%/general_search.c %D%/general_search.h \
	%D%/label_search.c %D%/label_search.h \
	%D%/priority.c %D%/priority.h \
	%D%/reachability.c %D%/reachability.h \
	%D%/rounds.c %D%/rounds.h \
	%D%/schedule.c %D%/schedule.h
