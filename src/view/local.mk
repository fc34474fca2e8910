libgcsolve_a_SOURCES += \
	src/view/card.c src/view/card.h \
	src/view/curves.c src/view/curves.h \
	src/view/entry.c src/view/entry.h \
	src/view/explain.c src/view/explain.h \
	src/view/heat.c src/view/heat.h \
	src/view/html.c src/view/html.h \
	src/view/report.c src/view/report.h \
	src/view/steps.c src/view/steps.h \
	src/view/stretch.c src/view/stretch.h \
	src/view/style.c src/view/style.h \
	src/view/summary.c src/view/summary.h \
	src/view/terminal.c src/view/terminal.h \
	src/view/phrases.c src/view/phrases.h \
	src/view/subject.h src/cli/explain.c src/cli/report.c src/cli/subject.c src/cli/subject.h

check_PROGRAMS += tests/view/test_explain tests/view/test_report tests/view/test_stretch
GOLDEN_TESTS += tests/golden/explain.golden tests/golden/report.golden
SCRIPT_TESTS += tests/tutorial.sh
EXTRA_DIST += tests/view/plans.h tests/tutorial.sh

gamedir = $(pkgdatadir)/game
dist_game_DATA = data/game/enemies.csv data/game/skills.csv

EXTRA_DIST += tests/browser/enemies.csv tests/browser/inspect.js tests/browser/run.sh \
	tests/browser/skills.csv
.PHONY: check-browser
check-browser: gcsolve$(EXEEXT)
	$(srcdir)/tests/browser/run.sh ./gcsolve$(EXEEXT)
