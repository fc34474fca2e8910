/* Moves chance forward through a policy, from more HP to less: the forward equations of its Markov
 * chain. The solver works backward, and in integers. */
#ifndef GCSOLVE_RULES_CHANCE_FORWARD_PASS_H
#define GCSOLVE_RULES_CHANCE_FORWARD_PASS_H

#include "rules/chance/clocks.h"
#include "rules/chance/outcomes.h"

/* The chance of each layer of HP from `low` to `high`. A zeroed struct is empty. */
struct hp_distribution {
    double *room; /* for 2^size_class layers, from `base`; zero outside low..high */
    int size_class, base;
    int low, high;
};

/* Hits of first, first + stride... layers, each with the same chance. */
struct hit_run {
    int first, stride, count;
    double chance;
};

/* What one skill deals, in layers. */
struct layer_spread {
    struct outcomes outcomes;
    struct hit_run *runs; /* NULL until the skill is needed */
    int run_count;
    int least, most; /* of the hits above 0 */
    double miss;     /* the chance of no damage */
    double hurts;    /* the chance of damage; 1 - miss is too coarse when this is tiny */
};

struct forward_pass {
    struct arena *arena;
    const struct scenario *scenario;
    const struct policy *policy;
    const struct clocks *clocks;
    struct layer_spread *spreads; /* per skill */
    wide layer;                   /* policy_layer */
    int start;                    /* the layers at the start */
    bool rounds;                  /* the policy's unit does not divide some hit */
    void *spare[32];              /* per size class: a list of rooms that are free */
    double dropped;               /* chance that was too small to follow */
    int64_t work_left;            /* below 0 once the work or the memory has run out */
};

/* Starts a pass from `start` layers, with a budget of `work`. False if the policy's skills have too
 * many outcomes for that. */
bool forward_open(struct forward_pass *pass, struct arena *arena, const struct clocks *clocks,
                  int start, int64_t work);

/* A distribution that holds the start for certain. */
struct hp_distribution forward_first_distribution(struct forward_pass *pass);

double distribution_total(const struct hp_distribution *distribution);
void distribution_free(struct forward_pass *pass, struct hp_distribution *distribution);

/* Takes out of the node's distribution all that lies above `floor` and makes the same choice as its
 * top layer. NULL once there is no more. Free `part` afterwards. */
const struct choice *forward_split(struct forward_pass *pass, int node,
                                   struct hp_distribution *distribution, int floor,
                                   struct hp_distribution *part);

/* Adds to `to` what survives a cast from `part`. With `until_hit`, a miss is cast again. */
void forward_cast(struct forward_pass *pass, const struct hp_distribution *part, int skill,
                  bool until_hit, struct hp_distribution *to);

#endif
