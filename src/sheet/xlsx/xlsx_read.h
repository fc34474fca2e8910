/* A sheet of an .xlsx workbook as a source of records. */
#ifndef GCSOLVE_SHEET_XLSX_XLSX_READ_H
#define GCSOLVE_SHEET_XLSX_XLSX_READ_H

#include "sheet/reader.h"

/* Becomes the source of a reader whose decoder has only peeked at the file, and adds the sheet to
 * the reader's name. `tab` is NULL for the first visible sheet. */
bool xlsx_read_open(struct reader *reader, struct arena *arena, const char *tab,
                    struct diagnostic *diagnostic);

/* Turns to sheet number `index`, of the reader's `tab_count`. READ_END if that one is hidden. */
enum reading xlsx_read_turn(struct reader *reader, struct arena *arena, int index,
                            struct diagnostic *diagnostic);

#endif
