/* The control graph: all of a fight's state but the HP. A node has options, each usable in a box of
 * the two sides' HP. An option has arcs, each with a chance and at most one change of HP. The
 * enemy's script is one forced option for each box. */
#ifndef GCSOLVE_SOLVE_DUEL_CONTROL_GRAPH_H
#define GCSOLVE_SOLVE_DUEL_CONTROL_GRAPH_H

#include "solve/common/components.h"
#include "solve/duel/draws.h"
#include "solve/duel/priority_rule.h"

/* What the player may do. Only the first gives a bound. */
enum breadth {
    BREADTH_ALL,
    BREADTH_BUSY,     /* it does not wait while it can surely cast */
    BREADTH_NARROW,   /* priority play, but free to heal, and to use what needs a threshold */
    BREADTH_PRIORITY, /* priority play */
};

struct control_arc {
    uint64_t chance; /* rounded down */
    int draw;        /* or NONE; the draw's own chances come on top */
    int head;
};

/* HP above `low`, and at most `high`. */
struct hp_range {
    wide low, high;
};

struct control_option {
    int64_t time; /* it passes before any of the arcs */
    int first_arc;
    int16_t skill;              /* in a choice: a skill, or NONE */
    int16_t ranges[SIDE_COUNT]; /* among the graph's; 0 for any HP */
};

/* With no options, the fight is not won from here, unless the node lies past the frontier. */
struct control_node {
    int first_option;
    int choice; /* its number among the player's choices; NONE if the boxes leave none */
    int plane;  /* nodes that are not needed at the same time share one */
};

struct control_graph {
    const struct instance *instance;
    enum breadth breadth;
    struct hash_index keys;
    int node_count, frontier;       /* the nodes from `frontier` on were not followed */
    struct control_node *nodes;     /* and one more; the fight starts at node 0 */
    struct control_option *options; /* and one more */
    struct control_arc *arcs;
    int option_count, arc_count, choice_count, plane_count;
    struct hp_range *ranges;
    int range_count;
    struct draws draws;
    struct components components;
};

static inline bool control_graph_is_whole(const struct control_graph *graph) {
    return graph->frontier == graph->node_count;
}

static inline int control_first_arc(const struct control_graph *graph, int node) {
    return graph->options[graph->nodes[node].first_option].first_arc;
}

/* Follows up to `most` nodes, breadth first. False if the work or the memory runs out. */
bool control_graph_build(struct control_graph *graph, const struct priority_rule *rule,
                         enum breadth breadth, int most, struct work *work);

/* The components under the arcs that `keeps` marks, or under all for NULL. */
struct components control_graph_components(const struct control_graph *graph, const bool *keeps,
                                           struct arena *arena);

/* What can happen from a node until time next passes, whatever the HP. */
struct instant {
    double least_chance; /* of one way through it; 0 if that is not known */
    wide most_hurt;      /* to the player */
};

/* The instant at time 0. */
struct instant control_graph_first_instant(const struct control_graph *graph, struct arena *arena);

#endif
