/* Binding a header row to the columns. */
#ifndef GCSOLVE_COLUMNS_BINDING_H
#define GCSOLVE_COLUMNS_BINDING_H

#include "base/diagnostic.h"
#include "columns/header.h"

/* Where a column's text is: one cell, or one for each number, with -1 for a gap. */
struct place {
    int *cells;
    int count; /* 0 if the column is not in the sheet */
    bool numbered;
    bool clashes; /* two headers name this optional column: an error in the rows that read it */
};

/* What the command line does with a header, besides binding it. */
struct header_use {
    struct span text, key;
    bool ignored;
    bool excused; /* by --ignore '*': it is read as ever, but nothing is said where it is not */
    bool in_formula, as_number;
};

struct binding {
    struct place places[COLUMN_COUNT];
    enum column bound[COLUMN_COUNT]; /* those that have a place */
    int bound_count;
    struct meaning *meanings; /* per cell */
    struct header_use *uses;  /* per cell */
    int count;
};

/* A cell of a header row, trimmed, and without the # that may start the row, or the ' that a
 * result file puts before `---`. */
struct span header_text(const struct span *headers, int cell);

struct header_use header_use(struct arena *arena, struct span header,
                             const struct vocabulary *vocabulary);

/* Fails if two headers name one column. */
bool header_bind(struct arena *arena, const struct span *headers, int count,
                 const struct vocabulary *vocabulary, struct binding *binding,
                 struct diagnostic *diagnostic);

/* Whether some cell has this header, ignored or not. */
bool headers_have(struct arena *arena, const struct span *headers, int count, struct span name);

/* The one cell that has this header and is not ignored, or else one of these. */
enum { HEADER_ABSENT = -1, HEADER_TWICE = -2 };
int binding_find(struct arena *arena, const struct binding *binding, struct span name);

#endif
