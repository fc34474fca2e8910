/* Headers: the column that each one names, and the binding of a whole row of them. */
#ifndef GCSOLVE_COLUMNS_HEADER_H
#define GCSOLVE_COLUMNS_HEADER_H

#include "base/diagnostic.h"
#include "columns/number.h"

/* What a sheet holds. Under --skills, the enemies' own skill columns are bound only for a duel.
 * Each table of --table has a role of its own, from ROLE_FURTHER on, and binds no column. */
enum { FURTHER_MAX = 24 };
enum role {
    ROLE_SCENARIOS,
    ROLE_ENEMIES,
    ROLE_SKILLS,
    ROLE_ENEMY_SKILLS,
    ROLE_KITS,
    ROLE_RESULTS,
    ROLE_FURTHER,
    ROLE_LAST = ROLE_FURTHER + FURTHER_MAX - 1,
};
enum {
    ROLE_COUNT = ROLE_LAST + 1,
    ROLES_INPUT = 1 << ROLE_SCENARIOS | 1 << ROLE_ENEMIES | 1 << ROLE_RESULTS,
    ROLES_ALL = (1 << ROLE_FURTHER) - 1, /* those that a name without a prefix reaches */
};

static inline bool role_has_skills(enum role role) {
    return role == ROLE_SKILLS || role == ROLE_ENEMY_SKILLS;
}

/* The column that names a row in a table of skills or of kits. */
static inline enum column role_name_column(enum role role) {
    if (role == ROLE_ENEMY_SKILLS)
        return COLUMN_ENEMY_SKILLS;
    return role == ROLE_SKILLS ? COLUMN_SKILLS : COLUMN_KIT;
}

/* The option that gives such a table. */
static inline const char *role_option(enum role role) {
    if (role == ROLE_ENEMY_SKILLS)
        return "--enemy-skills";
    return role == ROLE_KITS ? "--kits" : "--skills";
}

/* A header that an option or a formula names. */
struct header_name {
    struct header_name *next;
    struct span name;
    unsigned roles; /* the tables in which it is meant, as a set */
    bool as_number;
    bool is_pattern; /* it means each header that starts with `name` and ends with `ending` */
    struct span ending;
    struct header_name *items; /* if it has commas: what it lists, unless it is one header */
};

/* Whether `names` has this key for a table of the role; with `as_number`, as a number. */
bool header_is_listed(struct arena *arena, struct span key, const struct header_name *names,
                      enum role role, bool as_number);

/* A column's own name in a sheet of this role. Skill and kit tables have `name` and `pool`. */
const char *role_column_name(enum role role, enum column column);

/* "skill.", "enemy_skill.", "kit." or "enemy.", as options and formulas name the table. */
const char *role_prefix(enum role role);

/* Whether a sheet of this role can hold the column. */
bool role_binds(enum role role, enum column column);

/* The column whose name or alias in such a sheet has this key, or COLUMN_NONE. Only the optional
 * columns of `rules` are found. */
enum column role_find_column(enum role role, struct span key, unsigned rules);

struct vocabulary {
    enum role role;
    const char *const *maps; /* per column: the header from --map, "" to unbind it, or NULL */
    unsigned rules; /* those of the kind, if a setting gives it; 0 if each row has its own */
    const struct header_name *ignored, *used; /* by --ignore, and by formulas */
};

/* The column's entry in `maps`, unless the column is optional and not of `rules`. */
const char *vocabulary_map(const struct vocabulary *vocabulary, enum column column);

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

extern const struct meaning no_meaning;

struct meaning header_meaning(struct arena *arena, struct span header,
                              const struct vocabulary *vocabulary);

/* The column that an unbound header names with a unit that cannot be read, or COLUMN_NONE. */
enum column header_with_odd_unit(struct arena *arena, struct span header,
                                 const struct vocabulary *vocabulary);

/* The column that an unbound header is one typo away from, or COLUMN_NONE. */
enum column header_near_miss(struct arena *arena, struct span header,
                             const struct vocabulary *vocabulary);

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
