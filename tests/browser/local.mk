EXTRA_DIST += %D%/enemies.csv %D%/inspect.js %D%/run.sh %D%/skills.csv

.PHONY: check-browser
check-browser: gcsolve$(EXEEXT)
	$(srcdir)/%D%/run.sh ./gcsolve$(EXEEXT)
