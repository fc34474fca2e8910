/* What the backward passes share. Each finds the least expected cost for every node and layer
 * of HP, in fixed point, with every product rounded down, and counts how far off that can be. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_LAYERS_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_LAYERS_H

#include "rules/chance/policy.h"
#include "solve/special/chance/cast_graph.h"

/* Costs are reported in billionths: of a second, or of the chance of no kill. */
#define BILLION ((wide)1000000000)

/* From a layer upward, a node makes this choice. */
struct switch_point {
    int node, layer, edge; /* the edge may be POLICY_GIVES_UP */
};

struct switch_block;

struct layer_pass {
    const struct cast_graph *graph;
    const struct hit_table *hits;
    struct work *work;
    bool asks_time;
    bool wants_policy;

    wide low;            /* no policy costs less */
    wide high;           /* the logged one costs no more; NO_LIMIT if it fails */
    int depth;           /* the layers that the log covers */
    const wide *tops;    /* as in a policy */
    const int *rotation; /* per node, its edge above those; or NULL */
    struct switch_block *log;
    int64_t switch_count;
};

/* A node's switches must come in rising order of layer. False without the memory. */
bool pass_log(struct layer_pass *pass, struct switch_point point);

/* The logged policy, without the nodes that it never reaches, in `work->keep`. */
const struct policy *pass_policy(const struct layer_pass *pass);

/* Each pair of a node and a skill that leads to it gets a number; `of_edge` is per edge. */
struct incoming_edges {
    int *of_edge;
    int *first; /* per node, and one more */
    int *skills;
    bool *loops; /* it is that of an edge from the node itself, which is then not shared */
    int count;
};

struct incoming_edges incoming_edges_find(struct arena *arena, const struct cast_graph *graph);

/* The bits that a count needs. */
static inline int bits_of(wide count) {
    int bits = 0;
    while (count >> bits != 0)
        bits++;
    return bits;
}

/* backward_induction.c: for a graph without cycles. */

/* About the work that it would take. The layers must be at most HIT_LAYERS_MAX. */
int64_t induction_estimate(const struct layer_pass *pass);

/* False if the work or the memory runs out. */
bool induction_run(struct layer_pass *pass);

/* value_iteration.c: for a graph with cycles. */

/* About the work that all layers would take, and whether the memory allows any. */
int64_t iteration_estimate(const struct layer_pass *pass, bool *fits);

/* Goes on until the bounds meet, or the work or the memory runs out. False if there are none. */
bool iteration_run(struct layer_pass *pass, int skill_count);

/* uneven_layers.c: for any graph, where the hits have a tiny common divisor. It needs only the unit
 * of `pass->hits`. False if it does not apply, or would take more than about `work`. */
bool uneven_run(struct layer_pass *pass, const struct scenario *scenario,
                const struct hit_survey *survey, int64_t work);

#endif
