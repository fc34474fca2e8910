/* The best rotation on mean damage, by Howard's policy iteration: the least time for a layer of HP,
 * and for each node a potential, the time that starting there gains or loses. Doubles find the
 * rotation, and integers then measure how far it is from the best. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_POTENTIALS_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_POTENTIALS_H

#include "solve/special/chance/cast_graph.h"

/* Times are in units of 2^-shift of the graph's tick. */
struct potentials {
    int shift;
    wide lap_time, lap_mean; /* of the rotation; their ratio is the rate */
    wide *worths;            /* per skill: its mean damage at that rate */
    wide *of_node;
    int *rotation; /* per node: its edge */
    wide least, most;
    wide undercut; /* the most by which any edge beats the rate */
    wide overrun;  /* the most by which an edge of the rotation misses it */
    wide blur;     /* the most by which a worth is too low */
};

/* For a cyclic graph, in `work->scratch`. False if the work runs out, some skill of the graph has
 * no damage left, or the times are too large. */
bool potentials_find(struct potentials *potentials, const struct cast_graph *graph,
                     const struct hit_table *hits, int skill_count, struct work *work);

/* How much time an edge from the node loses against the rate. */
static inline wide reduced_cost(const struct potentials *potentials, int node,
                                const struct cast_edge *edge) {
    return ((wide)edge->time << potentials->shift) - potentials->worths[edge->skill] +
           potentials->of_node[edge->to] - potentials->of_node[node];
}

/* The time for so many layers at the rate, too low by less than `layers` / 2^40 + 2. */
wide potentials_time_for(const struct potentials *potentials, wide layers);

#endif
