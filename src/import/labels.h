/* Rows that describe the columns: types, units, or labels in any language. */
#ifndef GCSOLVE_IMPORT_LABELS_H
#define GCSOLVE_IMPORT_LABELS_H

#include "import/bound_sheet.h"

/* What a row has in the cells that are read as numbers. */
struct labels {
    bool has_value; /* a cell starts like a number, or the row names a kind */
    bool has_digit;
    bool has_type;  /* int, float[] */
    bool describes; /* a cell names a type, a unit, or its column once more */
    int words;      /* cells with text that no column takes as a value */
};

struct labels labels_of(struct arena *arena, const struct sheet *sheet,
                        const struct record *record);

/* Whether the row has several cells, and nothing but types in them. */
bool labels_are_types(const struct record *record);

/* The unit that a label gives to a column's values, or UNIT_NONE. */
enum unit label_unit(struct arena *arena, struct span label, enum column column);

/* Both texts, with a space between them. */
struct span label_join(struct arena *arena, struct span first, struct span second);

/* `cast (ms)`, for a unit that label_unit gives. */
struct span label_with_unit(struct arena *arena, struct span label, enum unit unit);

/* Whether a label has a unit of time whose length only the game knows. */
bool label_has_unknowable_unit(struct arena *arena, struct span label);

bool cell_starts_like_number(struct arena *arena, struct span cell);

/* Whether a cell is numbers and no prose: not `2024 balance pass`, nor a date. */
bool cell_holds_numbers(struct arena *arena, struct span cell);

#endif
