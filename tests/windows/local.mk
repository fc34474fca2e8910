EXTRA_DIST += %D%/hold.c %D%/paths.golden %D%/process.golden %D%/run.sh %D%/zip.golden
