/* Every state that an instance can reach, and the casts that lead from one to another. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_STATE_GRAPH_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_STATE_GRAPH_H

#include "solve/special/single/state_space.h"

enum {
    GRAPH_NODES_MAX = 1 << 18, /* it leaves most of the memory cap to the search of the graph */
    GRAPH_CACHED_NODES = 1 << 14,
};

struct arc {
    int64_t ticks;
    int to, skill;
};

/* Node 0 is the start of the fight. */
struct state_graph {
    int node_count;
    int *first_arc; /* per node, and one more: its arcs end where the next node's begin */
    struct arc *arcs;
};

/* Whether its tables outgrow a processor's cache, which makes every step slower. */
static inline bool graph_is_large(const struct state_graph *graph) {
    return graph->node_count > GRAPH_CACHED_NODES;
}

/* Builds the graph in work->scratch. False if it has more than `nodes_max` nodes, or a limit is
 * reached. Waits are rounded down to a multiple of `grain`: above 1, that makes the nodes fewer and
 * the paths quicker than real plans. It must not pass the cooldown of a skill with no cast time. */
bool graph_build(struct state_graph *graph, const struct state_space *space, struct work *work,
                 int nodes_max, int64_t grain);

/* Takes away every arc that leads to or from a closed node. */
void graph_close(struct state_graph *graph, const bool *closed);

/* The greatest reward for a cast. With the limits on ticks and nodes, no sum passes 2^120. */
#define CYCLE_REWARD_MAX (INT64_C(1) << 40)

/* The best reward per tick that a graph can keep up. Once solved, a path from a node that takes t
 * ticks earns at most (reward * t + potential[node]) / ticks. */
struct cycle {
    const struct state_graph *graph;
    int64_t reward, ticks;  /* the best cycle's ratio, in lowest terms; 0 / 1 if there is none */
    const int64_t *rewards; /* per skill */
    int casts[SPACE_SKILLS_MAX]; /* per skill, in one round of that cycle */
    int64_t round_ticks;
    wide *potential; /* per node; never negative */
    int *choice;     /* per node: the arc that earns its potential, or -1 to stop */
    int *walk_of;    /* per node: the start of the walk along the choices that first met it */
    int *stack;
};

/* Takes room in work->scratch. False if there is too little. */
bool cycle_open(struct cycle *cycle, const struct state_graph *graph, const int64_t *rewards,
                struct work *work);

/* Solves for the present rewards, starting from the last solution. False if the work ran out. */
bool cycle_solve(struct cycle *cycle, struct budget *budget);

/* Forgets the last solution, as is needed once the graph has changed. */
void cycle_restart(struct cycle *cycle);

/* What an arc earns above the cycle's rate, times the cycle's ticks. */
static inline wide cycle_gain(const struct cycle *cycle, const struct arc *arc) {
    return (wide)cycle->ticks * cycle->rewards[arc->skill] - (wide)cycle->reward * arc->ticks;
}

/* How much of its node's potential an arc gives up. Never negative once the cycle is solved. */
static inline wide cycle_reduced_cost(const struct cycle *cycle, int node, const struct arc *arc) {
    return cycle->potential[node] - cycle_gain(cycle, arc) - cycle->potential[arc->to];
}

#endif
