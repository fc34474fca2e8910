/* The states of the cooldowns, the pool and the clock, and the casts between them. Dice never
 * affect them, so they are listed once for all HP. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_CAST_GRAPH_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_CAST_GRAPH_H

#include "solve/special/chance/hits.h"

struct cast_edge {
    int skill, to;
    int64_t time; /* the wait and the cast, in the graph's `tick` */
};

/* Node 0 is the start. Unless the graph is cyclic, every edge leads to a later node. */
struct cast_graph {
    int node_count;
    int *first; /* per node, and one more: where its edges start */
    struct cast_edge *edges;
    decimal tick;
    bool is_cyclic; /* a mean time is asked, and some skill can be cast for ever */
    int *hints;     /* per node of a cyclic graph: its best edge so far, from its first */
    bool is_cut;    /* some plays are left out, for the limit on nodes */
};

/* Which plays the graph has. Rounding makes its nodes fewer. */
struct graph_shape {
    bool follows_priority; /* only priority play */
    bool is_relaxation; /* rounds in the player's favour, for a bound; else against, for a policy */
    int grains_in_four_casts; /* how finely waits are kept; 0 for exactly */
    int pool_levels;          /* 0 to keep it exact */
    bool is_unrolled;         /* a play ends once its least hits kill; these must all be above 0 */
    int nodes_max;
    bool follows_beam; /* only the states of a beam search, with a slow way back from the rest */
    bool may_cut;      /* for odds: past `nodes_max`, a cast is left out */
};

/* Whether the skill deals damage, and neither uses nor the pool limit it. */
bool skill_is_endless(const struct scenario *scenario, const struct hit_survey *survey, int skill);

/* Builds the graph in `work->scratch`. False if it is too large, or the work runs out. */
bool cast_graph_build(struct cast_graph *graph, const struct scenario *scenario,
                      const struct hit_survey *survey, struct graph_shape shape, struct work *work);

#endif
