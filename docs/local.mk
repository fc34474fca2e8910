dist_doc_DATA += %D%/algorithms.md %D%/architecture.md %D%/performance.md %D%/report.png \
	%D%/scaling.md %D%/sheets.md %D%/tutorial.md
