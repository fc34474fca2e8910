/* Which rows of the skill table name which kit. */
#ifndef GCSOLVE_KITS_OWNERS_H
#define GCSOLVE_KITS_OWNERS_H

#include "kits/table.h"

struct owner {
    struct span name, key; /* as first written, and folded; empty for the rows that name none */
    const int *rows;       /* rising */
    int count;
    int place; /* orders the owners by their first appearance */
};

struct owners {
    struct owner *items; /* sorted by key */
    int count;
};

/* With `split`, a cell lists several. A table with no kit column has one owner, with no name. */
bool owners_gather(struct arena *arena, const struct whole_table *skills, bool split,
                   struct owners *owners, struct diagnostic *diagnostic);

/* The owner of this name, in any letter case, or NULL. */
const struct owner *owners_find(struct arena *arena, const struct owners *owners, struct span name);

/* A copy of the items, in order of first appearance. */
struct owner *owners_in_order(struct arena *arena, const struct owners *owners);

#endif
