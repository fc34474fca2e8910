/* Reads the first rows of a file for what the header does not tell: the units in rows of labels,
 * how numbers are written, and the kinds. */
#ifndef GCSOLVE_IMPORT_SURVEY_H
#define GCSOLVE_IMPORT_SURVEY_H

#include "import/find_header.h"

/* Completes a sheet whose header is bound. Returns how many data rows it has read. */
int survey(struct arena *arena, struct reader *reader, const struct request *request,
           struct sheet *sheet);

#endif
