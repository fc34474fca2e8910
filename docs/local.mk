dist_doc_DATA += %D%/algorithms.md %D%/architecture.md %D%/chance.md %D%/decisions.md \
	%D%/duels.md %D%/formulas.md %D%/install.md %D%/json.md %D%/performance.md %D%/report.png %D%/rotations.md \
	%D%/scaling.md %D%/sheets.md %D%/tutorial.md %D%/workbooks.md

algorithmsdir = $(docdir)/algorithms
dist_algorithms_DATA = %D%/algorithms/bounce.md %D%/algorithms/chance.md %D%/algorithms/duel.md \
	%D%/algorithms/effects.md \
	%D%/algorithms/group.md %D%/algorithms/mana.md %D%/algorithms/single.md

.PHONY: picture
picture: gcsolve$(EXEEXT)
	$(srcdir)/scripts/draw-report ./gcsolve$(EXEEXT) $(srcdir)/%D%/report.png
