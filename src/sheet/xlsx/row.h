/* A record that is built cell by cell, from left to right, with gaps. */
#ifndef GCSOLVE_SHEET_XLSX_ROW_H
#define GCSOLVE_SHEET_XLSX_ROW_H

#include "sheet/record.h"
#include "sheet/xlsx/package.h"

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

#endif
