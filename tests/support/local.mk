tests_libsupport_a_SOURCES += \
	%D%/harness.c %D%/harness.h \
	%D%/mana_oracle.c %D%/mana_oracle.h \
	%D%/random.h \
	%D%/scenarios.c %D%/scenarios.h \
	%D%/timed_oracle.c %D%/timed_oracle.h
EXTRA_DIST += %D%/press-tab.sh %D%/sandbox.sh
