/* The table of words by which an unread header is known for a rule of the game, with the options
 * that would read it. Warnings and `init` both draw on it. */
#ifndef GCSOLVE_IMPORT_HEADER_HINTS_H
#define GCSOLVE_IMPORT_HEADER_HINTS_H

#include "columns/header.h"

/* What a column must be like for `init` to offer an option. */
enum option_fit {
    FOR_SMALL = 1 << 0,      /* numbers that could be seconds */
    FOR_LARGE = 1 << 1,      /* numbers that could be milliseconds, or a minute's attacks */
    FOR_POINTS = 1 << 2,     /* numbers that need not be shares */
    FOR_SHARES = 1 << 3,     /* numbers that could be shares */
    FOR_REPEATS = 1 << 4,    /* a table with several rows for one name */
    FOR_FIRST = 1 << 5,      /* nothing else gives the option's column, which it would replace */
    FOR_FURTHER = 1 << 6,    /* something does, and the option builds on that */
    FOR_NO_DRAFT = 1 << 7,   /* it is too rarely right */
    NOT_PER_SECOND = 1 << 8, /* a header that does not say "per second" */
    NOT_PER_MINUTE = 1 << 9,
};

/* An option that reads a column, and when it is the right one. advice_add_option has its signs. */
struct suggested_option {
    const char *option, *when;
    unsigned fits;
};

enum header_hint_trait {
    HINT_NUMERIC = 1 << 0,    /* its words also head columns of text, which are no rule */
    HINT_IF_MISSING = 1 << 1, /* it matters only if nothing else gives its column */
    HINT_SHARED = 1 << 2,     /* in other tables, its words may belong to a later hint */
    HINT_CHANCE = 1 << 3,     /* it has no column, but a kind with chance can read it */
    HINT_OF_LEAD = 1 << 4,    /* its choices suit only a header about the table's HP or damage */
    HINT_HITS = 1 << 5,       /* it counts the hits of one cast */
    HINT_RATE = 1 << 6,       /* it gives the whole time between attacks */
    HINT_EVASION = 1 << 7,    /* around 1, it divides the chance to hit */
};

enum { CHOICES_MAX = 6 };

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

/* The same for what is a rule only where the enemy acts. */
const struct header_hint *duel_hint_of(struct arena *arena, struct span header, enum role role);

/* Whether the header has one of `words`, which are written as a hint's are. */
bool header_has_word(struct arena *arena, struct span header, const char *words);

bool header_is_id(struct arena *arena, struct span header);

/* `Evasion (%)`, `dodgePct`. */
bool header_says_percent(struct arena *arena, struct span header);

#endif
