/* CSV as a source of records. This is the one wrapper around libcsv's parser. */
#ifndef GCSOLVE_SHEET_CSV_READ_H
#define GCSOLVE_SHEET_CSV_READ_H

#include "sheet/reader.h"

/* Becomes the source of a reader whose decoder is open. It takes over `start`, the text that
 * has been decoded so far. */
bool csv_read_open(struct reader *reader, struct text start, struct diagnostic *diagnostic);

#endif
