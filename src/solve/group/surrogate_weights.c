/* The surrogate's flow of casts is aimed, each cast where it meets most need. A target that this
 * leaves alive gains weight, and one that takes too much loses some, by ever smaller steps. The
 * weights with which the flow falls shortest are kept. Any weights give a true bound.
 *
 * Cost: a flow and hits x targets for each step. */
#include "solve/group/surrogate_weights.h"

#include "solve/single/lp_bound.h"

enum { STEPS = 160, STEPS_PER_BOUND = 32, BALANCE_WORK = 80000000, CELL_WORK = 60 };

/* The most by which the first step changes a weight, and how the steps shrink. */
#define FIRST_STEP 0.5
#define STEP_KEPT 0.965

/* Aims the flow within `ticks`, and adds the damage to `taken`. Returns its share of all needs. */
static double aim_flow(const struct group *group, struct work *work, wide ticks, double *taken) {
    struct count_lp rates = count_lp_solve(&group->surrogate, work, ticks);
    double value = 0;
    for (int skill = 0; skill < group->surrogate.skill_count; skill++) {
        const struct hit *hits = group->hits[group->surrogate.skills[skill].id];
        struct best_cast cast = group_best_cast(group, hits->skill, group->size);
        value += rates.casts[skill] * (double)group->surrogate.skills[skill].damage;
        for (int at = 0; at < group_chain_length(group, skill); at++) {
            int target = group->by_need[cast.rows[at]].index;
            taken[target] +=
                rates.casts[skill] * (double)group_dealt(group, hits[at].damage, target);
        }
    }
    work->budget.spent += (int64_t)group->hit_count * group->size * CELL_WORK;
    return value / (double)group->surrogate.hp;
}

/* `share` is how much of its HP each target would take if the weights were right. */
static void step_weights(const struct group *group, double *weights, const double *taken,
                         double share, double step) {
    double least = WEIGHT_MAX;
    for (int target = 0; target < group->size; target++) {
        double excess = taken[target] / (share * (double)group->targets[target].hp) - 1;
        excess = (excess < group->size ? excess : group->size) * step / group->size;
        weights[target] *= excess < 0 ? 1 - excess : 1 / (1 + excess);
        least = weights[target] < least ? weights[target] : least;
    }
    for (int target = 0; target < group->size; target++)
        weights[target] =
            weights[target] < least * WEIGHT_MAX ? weights[target] / least : WEIGHT_MAX;
}

static void settle(struct group *group, struct work *work, const double *weights,
                   struct incumbent *incumbent) {
    group_set_weights(group, work, weights);
    count_lp_bound(&group->surrogate, work, incumbent);
}

void balance_weights(struct group *group, struct work *work, struct incumbent *incumbent) {
    double *weights = ARENA_NEW(work->scratch, double, group->size);
    for (int target = 0; target < group->size; target++)
        weights[target] = (double)group->targets[target].need / (double)group->targets[target].hp;
    double *kept = ARENA_COPY(work->scratch, double, weights, group->size);
    double kept_share = 0;
    double step = FIRST_STEP;
    int64_t outer = budget_open_slice(&work->budget, BALANCE_WORK);
    for (int i = 0; i < STEPS && budget_spend(&work->budget, 0); i++) {
        struct arena_mark mark = arena_mark(work->scratch);
        double *taken = ARENA_ZERO(work->scratch, double, group->size);
        bool anew = i % STEPS_PER_BOUND == 0; /* shares compare only within the same time */
        if (anew) {
            memcpy(weights, kept, (size_t)group->size * sizeof *kept);
            settle(group, work, weights, incumbent);
        } else {
            group_set_weights(group, work, weights);
        }
        double share = aim_flow(group, work, incumbent->bound, taken);
        if (anew || share < kept_share) {
            memcpy(kept, weights, (size_t)group->size * sizeof *kept);
            kept_share = share;
        }
        if (share > 0)
            step_weights(group, weights, taken, share, step);
        step *= STEP_KEPT;
        arena_release(work->scratch, mark);
    }
    budget_close_slice(&work->budget, outer);
    settle(group, work, kept, incumbent);
}
