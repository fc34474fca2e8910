/* Reads ahead in a file to learn its separator, its header and how it writes numbers. */
#ifndef GCSOLVE_IMPORT_FIND_HEADER_H
#define GCSOLVE_IMPORT_FIND_HEADER_H

#include "import/bound_sheet.h"
#include "request/request.h"

/* Fills in a named sheet, and leaves the reader at the file's first line. */
bool survey(struct arena *arena, struct reader *reader, const struct request *request,
            enum role role, struct sheet *sheet, struct problem *problem);

#endif
