/* The blend of some tables that needs the fewest attacks, if tables could be split. It is a small
 * linear program, in floats: it suggests prices and guides the search, and proves nothing. */
#ifndef GCSOLVE_SOLVE_BOUNCE_MASTER_LP_H
#define GCSOLVE_SOLVE_BOUNCE_MASTER_LP_H

#include "base/budget.h"
#include "solve/bounce/instance.h"

struct mix;

/* Where the blend puts each foe's hits. */
struct guide {
    wide *grains;                   /* a table */
    wide *spreads;                  /* per foe: how far the rows that it mixes lie from its own */
    const wide *tables[LEVELS_MAX]; /* the blend's own, valid until it changes */
    double shares[LEVELS_MAX];      /* of each of those in the blend */
    int table_count;
};

/* An empty mix, or NULL without the memory. `attacks` is the size of answer to expect. */
struct mix *mix_new(struct arena *arena, const struct group *group, wide attacks);

/* Forgets all tables. */
void mix_clear(struct mix *mix);

/* Room for the next table, in grains. */
wide *mix_next_table(struct mix *mix);

/* Adds that table, and blends anew. False if the blend is no better for it. */
bool mix_add(struct mix *mix, struct budget *budget);

/* The rest need a mix that holds a table. */

/* `attacks`, less those that the blend needs. */
double mix_margin(const struct mix *mix, wide attacks);

/* Prices that never rise, at which no table so far is cheaper than the blend, and the hits of one
 * attack are worth about `scale`. */
void mix_prices(const struct mix *mix, wide scale, wide *prices);

void mix_guide(const struct mix *mix, struct guide *guide, struct budget *budget);

#endif
