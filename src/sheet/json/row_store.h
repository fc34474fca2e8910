/* The rows of a JSON file, which wait here until its last key is known. Past a few MiB they wait in
 * the temporary folder. A zeroed struct is empty. */
#ifndef GCSOLVE_SHEET_JSON_ROW_STORE_H
#define GCSOLVE_SHEET_JSON_ROW_STORE_H

#include "base/array.h"
#include "sheet/record.h"

#include <json.h>
#include <stdio.h>

struct row_store {
    json_object *indexes; /* each column's index under its name, in order */
    size_t name_bytes;
    struct array slots; /* per column, where the present row has its cell */
    struct text row;    /* the present row, packed */
    struct text held;   /* the rows that are not in `file` */
    FILE *file;
    size_t size; /* of all rows */
    int64_t last_line;
    struct text bytes; /* these three make the record that was last read */
    struct span *cells;
    uint8_t *types;
    const struct span *names;
};

/* Adds a cell to the present row. If that has another under this name, it becomes "name #2". */
bool row_store_put(struct row_store *store, struct text *name, struct span text,
                   enum cell_type type, struct diagnostic *diagnostic);

/* Ends the present row. It is numbered `line`, or else next after the row before. */
bool row_store_end_row(struct row_store *store, int64_t line, struct span path,
                       struct diagnostic *diagnostic);

/* Ends the adding. The header lives in the arena. */
bool row_store_finish(struct row_store *store, struct arena *arena, struct record *header,
                      struct diagnostic *diagnostic);

/* The next row, whose numbers are spelled with `mark`. `at` counts the bytes that were read. */
enum reading row_store_next(struct row_store *store, char mark, size_t *at, struct record *record,
                            struct diagnostic *diagnostic);

void row_store_rewind(struct row_store *store);
void row_store_close(struct row_store *store);

#endif
