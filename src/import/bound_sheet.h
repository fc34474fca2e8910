/* A file whose header is bound, and the fields of its rows. */
#ifndef GCSOLVE_IMPORT_BOUND_SHEET_H
#define GCSOLVE_IMPORT_BOUND_SHEET_H

#include "columns/field.h"
#include "columns/header.h"
#include "sheet/reader.h"

/* Workers read it, so it does not change after the survey. */
struct sheet {
    const char *name; /* for messages; NULL for a scenario made of settings */
    char separator;
    struct record header;
    struct binding binding;
    struct notation notation;
    int64_t data_line; /* rows of types or units come before this line */
};

/* The cell that a column is read from (the first, if it is numbered), or -1. */
static inline int sheet_cell_of(const struct sheet *sheet, enum column column) {
    const struct place *place = &sheet->binding.places[column];
    return place->count ? place->cells[0] : -1;
}

/* A cell of a row, without a formula's escape, and with its header's unit. -1 is an empty cell. */
struct item sheet_item(const struct sheet *sheet, const struct record *record, int cell);

/* Sets one field for every column from a row of the sheet. */
void sheet_fields(struct arena *arena, const struct sheet *sheet, const struct record *record,
                  struct field *fields);

/* The index of the first filled cell past the header's last, or the record's count. */
int sheet_first_surplus(const struct sheet *sheet, const struct record *record);

#endif
