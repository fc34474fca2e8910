libgcsolve_a_SOURCES += \
	src/base/arena.c src/base/arena.h src/base/budget.c src/base/budget.h src/base/decimal.c \
	src/base/decimal.h src/base/display.c src/base/display.h src/base/problem.c \
	src/base/problem.h src/base/span.h src/base/text.c src/base/text.h src/base/wide.h \
	src/base/words.c src/base/words.h src/rules/plan.c src/rules/plan.h \
	src/rules/plan_read.c src/rules/plan_text.h src/rules/plan_write.c src/rules/replay.c \
	src/rules/replay.h src/rules/result.h src/rules/scenario.c src/rules/scenario.h \
	src/rules/timing.c src/rules/timing.h src/sheet/decoder.c src/sheet/decoder.h \
	src/sheet/encoding.c src/sheet/encoding.h src/sheet/format.c src/sheet/format.h \
	src/sheet/output.c src/sheet/output.h src/sheet/reader.c src/sheet/reader.h \
	src/sheet/table.c src/sheet/table.h src/columns/axis.c src/columns/axis.h \
	src/columns/cell.c src/columns/cell.h src/columns/column.c src/columns/column.h \
	src/columns/expected.c src/columns/expected.h src/columns/field.c src/columns/field.h \
	src/columns/header.c src/columns/header.h src/columns/judge.c src/columns/judge.h \
	src/columns/list.c src/columns/list.h src/columns/names.c src/columns/names.h \
	src/columns/notation.c src/columns/notation.h src/columns/number.c src/columns/number.h \
	src/columns/row.c src/columns/row.h src/columns/unit.c src/columns/unit.h \
	src/batch/answer.c src/batch/answer.h src/batch/batch.c src/batch/batch.h \
	src/batch/breakpoints.c src/batch/breakpoints.h src/batch/input.c src/batch/input.h \
	src/batch/job.c src/batch/job.h src/batch/kits.c src/batch/kits.h src/batch/layout.c \
	src/batch/layout.h src/batch/overrides.c src/batch/overrides.h src/batch/own_plan.c \
	src/batch/own_plan.h src/batch/pool.c src/batch/pool.h src/batch/request.c \
	src/batch/request.h src/batch/sheet.c src/batch/sheet.h src/batch/sink.c \
	src/batch/sink.h src/batch/sorting.c src/batch/sorting.h src/batch/source.c \
	src/batch/source.h src/batch/survey.c src/batch/survey.h src/cli/check.c src/cli/cli.c \
	src/cli/cli.h src/cli/commands.c src/cli/commands.h src/cli/example.c src/cli/help.c \
	src/cli/help.h src/cli/judge.c src/cli/options.c src/cli/options.h src/cli/solve.c \
	src/cli/verify.c src/solve/formulas.h src/solve/solve.c src/solve/solve.h \
	src/solve/work.h

examples = data/examples.csv data/mana.csv data/cooldown.csv data/bounce.csv data/fight.csv \
	data/burst.csv
dist_pkgdata_DATA = $(examples)

# `gcsolve example` prints the sheets themselves, so the two cannot drift apart.
src/cli/example.$(OBJEXT): examples.inc
CLEANFILES += examples.inc
examples.inc: $(examples)
	$(AM_V_GEN)for sheet in $(examples); do \
		echo "{\"`basename $$sheet .csv`\","; \
		sed 's/["\\]/\\&/g; s/.*/"&\\n"/' $(srcdir)/$$sheet || exit; \
		echo "},"; \
	done >$@.tmp && mv $@.tmp $@
