/* Reads ahead in a file to learn its separator, its header and how it writes numbers. */
#ifndef GCSOLVE_BATCH_SURVEY_H
#define GCSOLVE_BATCH_SURVEY_H

#include "batch/request.h"
#include "batch/sheet.h"

/* Fills in a named sheet, and leaves the reader at the file's first line. */
bool survey(struct arena *arena, struct reader *reader, const struct request *request,
            enum role role, struct sheet *sheet, struct problem *problem);

#endif
