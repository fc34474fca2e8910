libgcsolve_a_SOURCES += \
	%D%/column.c %D%/column.h \
	%D%/column_values.c %D%/column_values.h \
	%D%/dice.c %D%/dice.h \
	%D%/kind.c %D%/kind.h \
	%D%/plan.c %D%/plan.h \
	%D%/plan_text.c %D%/plan_text.h \
	%D%/replay.c %D%/replay.h \
	%D%/result.h \
	%D%/scenario.c %D%/scenario.h \
	%D%/simulate.c %D%/simulate.h \
	%D%/step.c %D%/step.h \
	%D%/timing.c %D%/timing.h \
	%D%/trace.c %D%/trace.h \
	%D%/duel/amounts.c %D%/duel/amounts.h \
	%D%/duel/audit.c %D%/duel/audit.h \
	%D%/duel/bout.c %D%/duel/bout.h \
	%D%/duel/plan_play.c %D%/duel/plan_play.h \
	%D%/duel/sample.c %D%/duel/sample.h \
	%D%/duel/strategy.h

include %D%/chance/local.mk
