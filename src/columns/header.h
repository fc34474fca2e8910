/* Binding a header row to the columns. */
#ifndef GCSOLVE_COLUMNS_HEADER_H
#define GCSOLVE_COLUMNS_HEADER_H

#include "base/problem.h"
#include "columns/unit.h"

/* What a sheet holds. Under --skills, the enemies' own skill columns are not bound. */
enum role { ROLE_SCENARIOS, ROLE_ENEMIES, ROLE_SKILLS, ROLE_KITS, ROLE_RESULTS };
enum {
    ROLE_COUNT = ROLE_RESULTS + 1,
    ROLES_INPUT = 1 << ROLE_SCENARIOS | 1 << ROLE_ENEMIES | 1 << ROLE_RESULTS,
    ROLES_ALL = (1 << ROLE_COUNT) - 1,
};

/* A header that an option or a formula names. */
struct header_name {
    struct header_name *next;
    struct span name;
    unsigned roles; /* the tables in which it is meant, as a set */
    bool as_number;
};

/* A column's own name in a sheet of this role. A skill table has `name` and `pool`. */
const char *role_column_name(enum role role, enum column column);

struct vocabulary {
    enum role role;
    const char *const *maps; /* per column: the header from --map, "" to unbind it, or NULL */
    unsigned rules; /* those of the kind, if a setting gives it; 0 if each row has its own */
};

/* What one header cell names. */
struct meaning {
    enum column column; /* or COLUMN_NONE */
    /* Where each row has its own kind, an optional column stands here and not in `column`, so that
     * it changes nothing for the other kinds. Else COLUMN_NONE. */
    enum column optional;
    int number; /* the 2 of `damage 2`, or -1 */
    enum unit unit;
    bool plain; /* it is the column's own name */
};

struct meaning header_meaning(struct arena *arena, struct span header,
                              const struct vocabulary *vocabulary);

/* Where a column's text is: one cell, or one for each number, with -1 for a gap. */
struct place {
    int *cells;
    int count; /* 0 if the column is not in the sheet */
    bool numbered;
    bool clashes; /* two headers name this optional column: an error in the rows that read it */
};

struct binding {
    struct place places[COLUMN_COUNT];
    struct meaning *meanings; /* per cell */
    int count;
};

/* Fails if two headers name one column. */
bool header_bind(struct arena *arena, const struct span *headers, int count,
                 const struct vocabulary *vocabulary, struct binding *binding,
                 struct problem *problem);

/* The column that an unbound header names with a unit that cannot be read, or COLUMN_NONE. */
enum column header_with_odd_unit(struct arena *arena, struct span header,
                                 const struct vocabulary *vocabulary);

/* The column that an unbound header is one typo away from, or COLUMN_NONE. */
enum column header_near_miss(struct arena *arena, struct span header, enum role role);

#endif
