/* The values of formulas, and how a cell becomes one. */
#ifndef GCSOLVE_FORMULA_VALUE_H
#define GCSOLVE_FORMULA_VALUE_H

#include "base/words.h"
#include "columns/field.h"
#include "formula/fraction.h"

/* One number or text. A cell that holds a number is both, and an empty one is "" and
 * either 0 or its column's default. */
struct atom {
    struct fraction number;
    struct span text;
    /* Why a cell that may well be a number cannot be read as one; or NULL. */
    const char *why_unread;
    /* The required column whose empty cell it comes from, or NULL. It can be tested like a 0, but
     * no column can be computed from it. */
    const char *missing;
    /* What a lookup, `number` or `item` did not find, in words; or NULL. The rest is then void. */
    const char *nothing;
    const struct span *list; /* the cell that `lookup` or `cell` took this item from, or NULL */
    uint16_t before, after;  /* the bytes of white space around `text`, which only & keeps */
    bool is_fleeting;        /* its texts may lie in a scratch arena */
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
    struct span whole;   /* all of the cell's text */
    const char *nothing; /* that of the first atom that has one */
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

static inline struct atom atom_of_text(struct span spaced) {
    struct span text = trim(spaced);
    size_t before = text.length ? (size_t)(text.bytes - spaced.bytes) : 0;
    return (struct atom){.text = {spaced.bytes + before, text.length},
                         .before = (uint16_t)before,
                         .after = (uint16_t)(spaced.length - before - text.length),
                         .is_text = true,
                         .mark = '.'};
}

static inline struct span atom_spaced(const struct atom *atom) {
    if (atom->before + atom->after == 0)
        return atom->text;
    return (struct span){atom->text.bytes - atom->before,
                         atom->text.length + atom->before + atom->after};
}

/* Moves what the atom points to into the arena. */
void atom_keep(struct arena *arena, struct atom *atom);

/* A number is never equal to a text. An empty cell equals "", and also the n/a that it holds. */
bool atoms_equal(struct arena *arena, const struct atom *a, const struct atom *b);

static inline bool value_is_several(const struct value *value) {
    return value->count > 1 || value->items->count > 1;
}

/* Words in one thing's cell, such as fire|ice, are all of that thing: they become one text. */
void value_join_words(struct value *value);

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
