/* Reads ahead in a file to learn its separator, its header and how it writes numbers. */
#ifndef GCSOLVE_BATCH_SURVEY_H
#define GCSOLVE_BATCH_SURVEY_H

#include "batch/request.h"
#include "columns/header.h"
#include "columns/notation.h"
#include "sheet/reader.h"

/* What is known about one file. Workers read it, so it does not change after the survey. */
struct sheet {
    const char *name; /* for messages; NULL for a scenario made of settings */
    char separator;
    struct record header;
    struct binding binding;
    struct notation notation;
    int64_t data_line; /* rows of types or units come before this line */
};

/* Fills in a named sheet, and leaves the reader at the file's first line. */
bool survey(struct arena *arena, struct reader *reader, const struct request *request,
            enum role role, struct sheet *sheet, struct problem *problem);

enum row_sort { ROW_DATA, ROW_HEADER, ROW_TITLE, ROW_COMMENT, ROW_LABELS, ROW_EMPTY, ROW_SORTS };

/* What a row of the sheet is. One that holds a scenario is always ROW_DATA. */
enum row_sort survey_sort(struct arena *arena, const struct sheet *sheet,
                          const struct record *record);

#endif
