/* A policy: what to cast, given all that has happened. It is an automaton. A node stands for the
 * cooldowns, the pool and the clock, and picks its cast by the HP left. Play starts at node 0.
 *
 * HP is counted in layers of `unit`. Above `depth` layers, each node makes its first choice. From
 * there down the policy keeps its own count: it rounds the HP up to a layer once, and each hit
 * down. With a unit that divides every hit, that count is the true HP.
 *
 * Layers may be uneven, each of many units. The count is then rounded up to a layer after each
 * hit. */
#ifndef GCSOLVE_RULES_CHANCE_POLICY_H
#define GCSOLVE_RULES_CHANCE_POLICY_H

#include "rules/plan.h"
#include "rules/scenario.h"

enum { POLICY_GIVES_UP = -1, POLICY_DEPTH_MAX = 1 << 30 };

struct choice {
    int above; /* it holds above this many layers, up to the choice before it */
    int skill; /* or POLICY_GIVES_UP */
    int next;  /* the node after the cast */
    /* The least time from the end of the cast before to the end of this one. A policy that was made
     * for rounded waits keeps to them, even where a fight would allow the cast sooner. */
    int64_t ticks;
};

struct policy {
    wide unit; /* in raw damage: see raw_to_exact in rules/chance/outcomes.h */
    int depth;
    int node_count;               /* most choices lead to a later node */
    const int *first;             /* per node, and one more: where its choices start */
    const struct choice *choices; /* a node's last one has `above` 0 */
    decimal tick;                 /* the seconds in each of a choice's `ticks` */
    const wide *tops; /* NULL, or per uneven layer from 0 to `depth`: its most HP, in units */
};

/* The most HP of a layer, in units. */
static inline wide policy_top(const struct policy *policy, wide layers) {
    return policy->tops ? policy->tops[layers] : layers;
}

/* The layer that holds so many units; 0 or less for none. */
wide policy_layers(const struct policy *policy, wide units);

/* The choice with `layers` left, which is at least 1. */
const struct choice *policy_choose(const struct policy *policy, int node, wide layers);

/* The policy's unit at SCALE_EXACT. */
wide policy_layer(const struct policy *policy, const struct scenario *scenario);

/* The casts when each deals its skill's median. False if they are too many for a plan. */
bool policy_typical_plan(struct arena *keep, struct arena *scratch, const struct scenario *scenario,
                         const struct policy *policy, struct plan *plan);

/* What a policy knows in one fight. The caller says what each cast deals. */
struct policy_play {
    const struct policy *policy;
    int node;
    wide layer;  /* policy_layer */
    wide hp;     /* at SCALE_EXACT; the target lives while it is above 0 */
    wide layers; /* the policy's own count */
};

struct policy_play policy_play_start(const struct policy *policy, const struct scenario *scenario);

/* The next choice, or NULL if the fight is over. */
static inline const struct choice *policy_play_choose(const struct policy_play *play) {
    if (play->hp <= 0)
        return NULL;
    const struct choice *choice = policy_choose(play->policy, play->node, play->layers);
    return choice->skill == POLICY_GIVES_UP ? NULL : choice;
}

static inline void policy_play_hit(struct policy_play *play, int next, wide hit) {
    play->node = next;
    play->hp -= hit;
    if (play->layers > play->policy->depth)
        play->layers = wide_div_up(play->hp, play->layer);
    else
        play->layers = policy_layers(play->policy, policy_top(play->policy, play->layers) -
                                                       wide_div(hit, play->layer));
}

#endif
