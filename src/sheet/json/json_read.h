/* A table in a JSON file as a source of records. */
#ifndef GCSOLVE_SHEET_JSON_JSON_READ_H
#define GCSOLVE_SHEET_JSON_JSON_READ_H

#include "sheet/reader.h"

/* If a reader whose decoder is open has JSON, reads all of it and becomes its source. `table` is
 * the path to one, or NULL. READ_END if it is no JSON: `start` then has the text that was read. */
enum reading json_read_open(struct reader *reader, struct arena *arena, const char *table,
                            struct text *start, struct diagnostic *diagnostic);

#endif
