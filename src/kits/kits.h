/* The kits of a run, from the tables of --skills and --kits. */
#ifndef GCSOLVE_KITS_KITS_H
#define GCSOLVE_KITS_KITS_H

#include "base/diagnostic_log.h"
#include "kits/loadout.h"

struct owners;

struct kits {
    struct whole_table skills, heroes; /* `heroes` is the table of --kits */
    struct kit *items;                 /* in the order of the output; then those dropped */
    int count, dropped;                /* by --where */
    struct named *keys;                /* the folded names of all, sorted */
    int skills_dropped;                /* by --where, from every kit */
    int strays;                        /* skills whose kit is not in the table of kits */
    bool renamed;                      /* two kits had one name */
    struct whole_table enemy_skills;
    const struct owners *enemies; /* which of those rows name which enemy */
};

/* Makes the kits of the tables, which are read, and works out what no job changes. `scope` has its
 * program, tables, arenas and diagnostic. */
bool kits_make(struct kits *kits, struct scope scope, struct result_writer writer);

/* Tells of what was dropped, and of each kit that has no damaging skill, as a row of totals makes
 * one. */
void kits_write_notes(const struct kits *kits, struct diagnostics *notes);

/* Sorts the rows of --enemy-skills, which are read, by the enemy that they name. */
bool kits_index_enemies(struct kits *kits, struct arena *arena, bool split,
                        struct diagnostic *diagnostic);

/* The rows of --enemy-skills that the enemy of this label has, before any --where. */
struct kit kits_find_enemy(struct arena *arena, const struct kits *kits, struct span label);

/* The kit of this name, in any letter case, or NULL. */
const struct kit *kits_find(struct arena *arena, const struct kits *kits, struct span name);

#endif
