/* Reads ahead in a file to learn its separator and its header. */
#ifndef GCSOLVE_IMPORT_FIND_HEADER_H
#define GCSOLVE_IMPORT_FIND_HEADER_H

#include "import/bound_sheet.h"
#include "request/request.h"
#include "sheet/reader.h"

/* How far the search reads. The limit is on the text, so that a pipe and a file agree. */
enum { HEADER_BYTES = 256 << 10 };

/* Gives a sheet that has its vocabulary its separator, header and binding. If the first sheet of a
 * workbook has no header, as a cover has none, the reader may turn to another. */
bool find_header(struct arena *arena, struct reader *reader, const struct request *request,
                 struct sheet *sheet, struct diagnostic *diagnostic);

#endif
