/* The config file that `init` prints. Lines of prose start with ##, and the lines to choose
 * from with one #. */
#ifndef GCSOLVE_CLI_INIT_H
#define GCSOLVE_CLI_INIT_H

#include "import/sample.h"

/* One --table. */
struct sampled_table {
    const char *name;
    struct sample sample;
};

struct draft {
    const struct request *request;
    struct arena *arena;
    struct sample *samples[ROLE_COUNT]; /* NULL for a table that the run lacks */
    const struct sheet *sheets[ROLE_COUNT];
    struct sample *skills, *enemies; /* in a table of scenarios, both; either may be NULL */
    bool adds_skills;                /* by --add-skill */
    unsigned kinds;
    column_mask offered;             /* the columns that some line so far would give */
    column_mask clashes[ROLE_COUNT]; /* those that two headers name, so that a run would fail */
    struct sampled_table *tables;
    int table_count;
    struct text *text;
};

#define POOL_WORDS "mp mana sp energy stamina resource rage tp 마나 法力 魔力"

/* The parts of a draft, in the order in which their formulas must run. */
void draft_add_owners(struct draft *draft);
void draft_add_filters(struct draft *draft, const struct sample *sample);
void draft_add_missing(struct draft *draft); /* the damage, the HP, and what a --table holds */
void draft_add_enemy(struct draft *draft);   /* in a duel: its damage, and the player's HP */
void draft_add_rules(struct draft *draft);   /* the unread columns that look like rules */
void draft_add_defaults(struct draft *draft);

/* Offers a --where that gives each kit, or each enemy, its own skills. `owners` may be NULL. */
void draft_add_links(struct draft *draft, const struct sample *skills, const struct sample *owners);

/* Whether the tables have the player's HP, and something that the enemy attacks with. */
bool draft_has_both_sides(const struct draft *draft);

/* Whether the kind reads the column, and nothing gives it. */
bool draft_lacks(const struct draft *draft, enum column column);

/* Adds the column's name in a formula, which keeps it off the list to --ignore. */
void draft_add_name(struct draft *draft, const struct sample *sample, int cell);

/* Adds, as a literal, the first item of the commonest value. */
void draft_add_first_item(struct draft *draft, const struct profile *profile);

/* Adds a line of prose that says when, unless that is NULL, and the option, commented out. See
 * import/advice.h for its signs. */
void draft_offer(struct draft *draft, const struct sample *sample, int cell, const char *when,
                 const char *option);

/* Adds `start`, the column's name and first values, and `end`. */
void draft_describe(struct draft *draft, const char *start, const struct sample *sample, int cell,
                    const char *end);

/* The next cell after `cell` that nothing reads and whose header has one of `words`, or -1. */
int draft_next_candidate(const struct sample *sample, int cell, const char *words);

#endif
