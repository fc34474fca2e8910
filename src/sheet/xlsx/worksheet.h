/* The rows of one sheet, parsed from its XML one at a time, with their merged ranges filled in. */
#ifndef GCSOLVE_SHEET_XLSX_WORKSHEET_H
#define GCSOLVE_SHEET_XLSX_WORKSHEET_H

#include "sheet/record.h"
#include "sheet/xlsx/package.h"
#include "sheet/xlsx/strings.h"
#include "sheet/xlsx/values.h"

/* A record that is built cell by cell, from left to right, with gaps. */
struct row {
    struct text bytes;
    size_t used; /* by the cells so far; what follows is the next one's text */
    int count;
    struct span cells[XLSX_COLUMNS]; /* only their lengths, until row_finish */
    uint8_t types[XLSX_COLUMNS];
};

static inline void row_clear(struct row *row) {
    row->bytes.length = row->used = 0;
    row->count = 0;
}

static inline void row_pad(struct row *row, int count) {
    for (; row->count < count; row->count++) {
        row->cells[row->count].length = 0;
        row->types[row->count] = CELL_TEXT;
    }
}

/* Makes a cell of the bytes added since the last one, if there are any. */
static inline bool row_end_cell(struct row *row, int column, enum cell_type type,
                                struct diagnostic *diagnostic) {
    if (row->bytes.length > row->used) {
        row_pad(row, column);
        row->cells[row->count].length = row->bytes.length - row->used;
        row->types[row->count++] = (uint8_t)type;
        row->used = row->bytes.length;
    }
    if (row->bytes.failed)
        return fail_for_memory(diagnostic);
    return row->used <= ROW_BYTES_MAX || fail_for_long_row(diagnostic);
}

/* The record has at least `width` cells, and is valid until the row changes. */
static inline struct record row_finish(struct row *row, int width, int64_t line) {
    row_pad(row, width);
    const char *bytes = text_span(&row->bytes).bytes;
    for (int i = 0; i < row->count; i++) {
        row->cells[i].bytes = bytes;
        bytes += row->cells[i].length;
    }
    return (struct record){
        .cells = row->cells, .count = row->count, .line = line, .types = row->types};
}

/* The value of the range that is open in one column. */
struct carried {
    struct text text;
    enum cell_type type;
    int first, last, right;
};

/* A merged range stores its value once. This repeats it down the range's first column, so that a
 * kit's name beside its five skills belongs to each, while a title across the top stays one cell.
 */
struct merges {
    struct array ranges; /* of struct area */
    size_t next;         /* the first that has not begun */
    int last;            /* the last row of any that has */
    struct carried columns[XLSX_COLUMNS];
    int width; /* of `columns` in use */
    struct row row;
    uint8_t merged[XLSX_COLUMNS];
};

/* Comes after all ranges have been noted, and before each pass over the rows. */
void merges_rewind(struct merges *merges);

/* Takes each row in turn, and puts the values of the ranges in it. */
bool merges_fill(struct merges *merges, struct record *record, struct diagnostic *diagnostic);

void merges_free(struct merges *merges);

/* The attribute `t` of a cell. */
enum stored { STORED_NUMBER, STORED_SHARED, STORED_TEXT, STORED_TRUTH, STORED_ERROR, STORED_DATE };

struct open_cell {
    int column; /* -1 before a row's first */
    enum stored stored;
    enum number_format format;
    bool has_value, has_formula, has_runs;
};

struct worksheet {
    /* The caller sets these. */
    struct strings strings;
    struct array formats; /* see styles_read */
    struct spelling spelling;
    const enum time_use *timed; /* per column: see struct spelling */
    int timed_count;
    bool uncalculated, stale; /* see struct contents */
    struct merges *merges;    /* where to note the merged ranges, or NULL */

    struct part part;
    int line; /* the row's number */
    bool in_data, in_cell;
    bool unplaced; /* some cell has not said where it stands */
    struct open_cell cell;
    struct text value, formula;
    struct runs runs;
    struct row row;
    struct row_traits traits;
    bool hidden_columns[XLSX_COLUMNS]; /* noted along with the merged ranges */
};

/* Starts, or starts again, from the first row. */
bool worksheet_open(struct worksheet *sheet, const struct package *package, const char *part);

/* Leaves the next row that has a value in `row`. */
enum reading worksheet_next(struct worksheet *sheet);

void worksheet_free(struct worksheet *sheet);

#endif
