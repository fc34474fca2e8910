libgcsolve_a_SOURCES += \
	%D%/arguments.c %D%/arguments.h \
	%D%/check.c \
	%D%/cli.c %D%/cli.h \
	%D%/commands.c %D%/commands.h \
	%D%/complete.c %D%/complete.h \
	%D%/daily.c %D%/daily.h \
	%D%/decide.c \
	%D%/example.c \
	%D%/explain.c \
	%D%/help.c %D%/help.h \
	%D%/init.c %D%/init.h \
	%D%/init_missing.c \
	%D%/init_rows.c \
	%D%/init_rules.c \
	%D%/judge.c \
	%D%/options.c %D%/options.h \
	%D%/report.c %D%/report.h \
	%D%/solve.c %D%/solve.h \
	%D%/solved_row.c %D%/solved_row.h \
	%D%/verify.c
