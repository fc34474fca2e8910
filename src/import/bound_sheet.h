/* A file whose header is bound, and the fields of its rows. */
#ifndef GCSOLVE_IMPORT_BOUND_SHEET_H
#define GCSOLVE_IMPORT_BOUND_SHEET_H

#include "columns/field.h"
#include "columns/header.h"
#include "sheet/record.h"

/* Workers read it, so it does not change after the survey. */
struct sheet {
    const char *name; /* for messages; NULL for a scenario made of settings */
    char separator;
    struct vocabulary vocabulary;
    struct record header;
    int64_t upper_line;   /* of the upper row of a header that has two; else 0 */
    const bool *hidden;   /* per cell: a workbook hides its column; NULL unless from a workbook */
    bool header_is_given; /* by --header-row */
    struct binding binding;
    const struct span *other_keys; /* per cell, the key of its second name; or NULL */
    const int *numeric; /* the cells that are read as numbers, by a column or by a formula */
    int numeric_count;
    struct notation notation;
    const bool *grouped;     /* per cell: its column holds numbers such as 70,000 */
    unsigned kinds;          /* as a set, those of the first rows; 0 if they have none */
    const char *chosen_kind; /* for `check`, if nothing else gives one; or NULL */
};

/* The cell that a column is read from (the first, if it is numbered), or -1. */
static inline int sheet_cell_of(const struct sheet *sheet, enum column column) {
    const struct place *place = &sheet->binding.places[column];
    return place->count ? place->cells[0] : -1;
}

/* The column that a cell is bound to for any kind of row, or COLUMN_NONE. */
static inline enum column sheet_column_of(const struct sheet *sheet, int cell) {
    const struct meaning *meaning = &sheet->binding.meanings[cell];
    return meaning->column != COLUMN_NONE ? meaning->column : meaning->optional;
}

/* The one cell that has this header and is not ignored; else HEADER_ABSENT or HEADER_TWICE. */
int sheet_find_header(struct arena *arena, const struct sheet *sheet, struct span name);

/* What a header would name in the sheet, if the optional columns were those of `rules`. */
struct meaning sheet_meaning_under(struct arena *arena, const struct sheet *sheet,
                                   struct span header, unsigned rules);

/* The cell of a result file's `status`, `answer` or the like, under the prefix that gcsolve last
 * gave those two; or -1. */
int sheet_result_cell(const struct sheet *sheet, const char *name);

/* Per cell, whether it is a result that gcsolve wrote. A user's own columns may follow those. */
const bool *sheet_find_results(struct arena *arena, const struct sheet *sheet);

/* A key without the `result_` that gcsolve puts before its columns, and how often it was there. */
struct span result_key(struct span key, int *prefixes);

/* Those kinds of a set that do not read the column. */
unsigned kinds_without(unsigned kinds, enum column column);

static inline bool kinds_read(unsigned kinds, enum column column) {
    return kinds_without(kinds, column) != kinds;
}

/* The kind in a row's own cell, or KIND_NONE. */
enum kind sheet_row_kind(const struct sheet *sheet, const struct record *record);

/* A cell of a row, without a formula's escape, and with its header's unit. -1 is an empty cell. */
struct item sheet_item(const struct sheet *sheet, const struct record *record, int cell);

/* One column of a row. */
struct field sheet_field(struct arena *arena, const struct sheet *sheet,
                         const struct record *record, enum column column);

/* Replaces the fields by those of a row of the sheet. */
void sheet_fields(struct arena *arena, const struct sheet *sheet, const struct record *record,
                  struct fields *fields);

/* Fails if a workbook has no value, or a date for a number, in a cell of this column. The caller
 * adds the file and line. */
bool sheet_check_column(const struct sheet *sheet, const struct record *record, enum column column,
                        struct diagnostic *diagnostic);

/* All the cells of a row, which lie end to end. */
static inline struct span record_text(const struct record *record) {
    if (record->count == 0)
        return span_of("");
    struct span last = record->cells[record->count - 1];
    const char *first = record->cells[0].bytes;
    return (struct span){first, (size_t)(last.bytes - first) + last.length};
}

/* The index of the first filled cell past the header's last, or the record's count. */
int sheet_first_surplus(const struct sheet *sheet, const struct record *record);

#endif
