/* The duel's flow of casts is aimed, each cast where it meets most need. A foe that this leaves
 * alive gains weight, and one that takes too much loses some, by ever smaller steps. The weights
 * with which the flow falls shortest are kept. Any weights give a true bound.
 *
 * Cost: a flow and hits x foes for each step. */
#include "solve/group/surrogate_weights.h"

#include "solve/single/lp_bound.h"

enum { STEPS = 160, STEPS_PER_BOUND = 32, BALANCE_WORK = 80000000, CELL_WORK = 60 };

/* The most by which the first step changes a weight, and how the steps shrink. */
#define FIRST_STEP 0.5
#define STEP_KEPT 0.965

/* Aims the flow within `ticks`, and adds the damage to `taken`. Returns its share of all needs. */
static double aim_flow(const struct pack *pack, struct work *work, wide ticks, double *taken) {
    struct rates rates = rates_within(&pack->duel, work, ticks);
    double value = 0;
    for (int move = 0; move < pack->duel.move_count; move++) {
        const struct hit *hits = pack->hits[pack->duel.moves[move].skill];
        struct best_cast cast = pack_best_cast(pack, hits->skill, pack->size);
        value += rates.casts[move] * (double)pack->duel.moves[move].damage;
        for (int at = 0; at < pack_chain_length(pack, move); at++) {
            int foe = pack->by_need[cast.rows[at]].target;
            taken[foe] += rates.casts[move] * (double)pack_dealt(pack, hits[at].damage, foe);
        }
    }
    work->budget.spent += (int64_t)pack->hit_count * pack->size * CELL_WORK;
    return value / (double)pack->duel.hp;
}

/* `share` is how much of its HP each foe would take if the weights were right. */
static void step_weights(const struct pack *pack, double *weights, const double *taken,
                         double share, double step) {
    double least = WEIGHT_MAX;
    for (int foe = 0; foe < pack->size; foe++) {
        double excess = taken[foe] / (share * (double)pack->foes[foe].hp) - 1;
        excess = (excess < pack->size ? excess : pack->size) * step / pack->size;
        weights[foe] *= excess < 0 ? 1 - excess : 1 / (1 + excess);
        least = weights[foe] < least ? weights[foe] : least;
    }
    for (int foe = 0; foe < pack->size; foe++)
        weights[foe] = weights[foe] < least * WEIGHT_MAX ? weights[foe] / least : WEIGHT_MAX;
}

static void settle(struct pack *pack, struct work *work, const double *weights, struct best *best) {
    pack_set_weights(pack, work, weights);
    rates_settle(&pack->duel, work, best);
}

void balance_weights(struct pack *pack, struct work *work, struct best *best) {
    double *weights = ARENA_NEW(work->scratch, double, pack->size);
    for (int foe = 0; foe < pack->size; foe++)
        weights[foe] = (double)pack->foes[foe].need / (double)pack->foes[foe].hp;
    double *kept = ARENA_COPY(work->scratch, double, weights, pack->size);
    double kept_share = 0;
    double step = FIRST_STEP;
    int64_t outer = budget_open_slice(&work->budget, BALANCE_WORK);
    for (int i = 0; i < STEPS && budget_spend(&work->budget, 0); i++) {
        struct arena_mark mark = arena_mark(work->scratch);
        double *taken = ARENA_ZERO(work->scratch, double, pack->size);
        bool anew = i % STEPS_PER_BOUND == 0; /* shares compare only within the same time */
        if (anew) {
            memcpy(weights, kept, (size_t)pack->size * sizeof *kept);
            settle(pack, work, weights, best);
        } else {
            pack_set_weights(pack, work, weights);
        }
        double share = aim_flow(pack, work, best->bound, taken);
        if (anew || share < kept_share) {
            memcpy(kept, weights, (size_t)pack->size * sizeof *kept);
            kept_share = share;
        }
        if (share > 0)
            step_weights(pack, weights, taken, share, step);
        step *= STEP_KEPT;
        arena_release(work->scratch, mark);
    }
    budget_close_slice(&work->budget, outer);
    settle(pack, work, kept, best);
}
