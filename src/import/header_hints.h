/* The table of words by which an unread header is known for a rule of the game, with the options
 * that would read it. Warnings and `init` both draw on it. */
#ifndef GCSOLVE_IMPORT_HEADER_HINTS_H
#define GCSOLVE_IMPORT_HEADER_HINTS_H

#include "columns/header.h"

/* An option that reads a column, and when it is the right one. advice_add_option has its signs. */
struct suggested_option {
    const char *option, *when;
};

enum header_hint_trait {
    HINT_NUMERIC = 1 << 0,    /* its words also head columns of text, which are no rule */
    HINT_IF_MISSING = 1 << 1, /* it matters only if nothing else gives its column */
    HINT_SHARED = 1 << 2,     /* in other tables, its words may belong to a later hint */
};

enum { CHOICES_MAX = 4 };

struct header_hint {
    const char *name;   /* "defence" */
    unsigned roles;     /* the tables in which it is a rule */
    enum column column; /* the one that holds such a rule, or COLUMN_NONE */
    unsigned traits;
    const char *words; /* as keys; one that starts with = must be the whole header */
    struct suggested_option choices[CHOICES_MAX + 1]; /* the last has no `option` */
};

/* The first hint that has a word of the header, if it is a rule in this role; else NULL. */
const struct header_hint *header_hint_of(struct arena *arena, struct span header, enum role role);

/* Whether the header has one of `words`, which are written as a hint's are. */
bool header_has_word(struct arena *arena, struct span header, const char *words);

bool header_is_id(struct arena *arena, struct span header);

/* `Evasion (%)`, `dodgePct`. */
bool header_says_percent(struct arena *arena, struct span header);

#endif
