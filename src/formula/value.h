/* The values of formulas, and how a cell becomes one. */
#ifndef GCSOLVE_FORMULA_VALUE_H
#define GCSOLVE_FORMULA_VALUE_H

#include "columns/field.h"
#include "formula/fraction.h"

/* One number or text. A cell that holds a number is both, and an empty one is "" and
 * either 0 or its column's default. */
struct atom {
    struct fraction number;
    struct span text;
    const char
        *why_unread; /* why a cell that may well be a number cannot be read as one; or NULL */
    /* The required column whose empty cell it comes from, or NULL. It can be tested like a 0, but
     * no column can be computed from it. */
    const char *missing;
    bool is_number, is_text, is_blank;
    bool is_default;   /* it is blank, but stands for a value */
    bool is_unlimited; /* "no cap": not a number, but above all of them */
    char mark;         /* the decimal mark of `text` */
};

/* One item of a list, which in `damage` may be a chain. */
struct chain {
    struct atom *hits;
    int count;
};

struct value {
    struct chain *items;
    int count;
    struct span whole; /* all of the cell's text */
    bool is_cell;
    bool of_words;   /* a list of words, such as the names of a group */
    bool of_targets; /* its items are one for each target */
};

static inline struct atom atom_of_number(struct fraction number) {
    return (struct atom){.number = number, .is_number = true};
}

static inline struct atom atom_of_no_cap(void) {
    return (struct atom){.text = span_of("any"), .is_text = true, .is_unlimited = true};
}

/* A value of `count` items, each with room for one hit. */
struct value *value_new(struct arena *arena, int count);

/* A list of `count` copies of a value's first hit. */
struct value *value_repeat(struct arena *arena, const struct value *value, int count);

/* The value of a field that is in a cell or in numbered columns. It has all the digits that were
 * typed. `single` says that one number is a likelier reading than a list. */
struct value *value_read(struct arena *arena, const struct field *field, bool single);

/* The same for text that is one item. */
struct atom atom_read(struct arena *arena, struct item item, char mark);

/* Orders two texts without regard to case. */
int text_compare(struct arena *arena, struct span a, struct span b);

#endif
