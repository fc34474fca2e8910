libgcsolve_a_SOURCES += \
	%D%/check.c \
	%D%/cli.c %D%/cli.h \
	%D%/commands.c %D%/commands.h \
	%D%/config.c %D%/config.h \
	%D%/decide.c \
	%D%/example.c \
	%D%/explain.c \
	%D%/help.c %D%/help.h \
	%D%/init.c %D%/init.h \
	%D%/init_doubts.c \
	%D%/init_rows.c \
	%D%/judge.c \
	%D%/operands.c %D%/operands.h \
	%D%/options.c %D%/options.h \
	%D%/report.c \
	%D%/solve.c \
	%D%/solved_row.c %D%/solved_row.h \
	%D%/table_options.c %D%/table_options.h \
	%D%/verify.c
