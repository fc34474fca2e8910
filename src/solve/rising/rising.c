/* With one move, only the number of attacks counts, and the tolls bound it. Most attacks are taken
 * in bulk from the fractional plan, as far as nobody dies of them, and the hunt finds the rest.
 * Each round leaves the hunt more attacks and gives it more steps. Once it has the whole fight, its
 * failures raise the bound.
 *
 * Cost: a few linear programs for the bulk, whatever the HP; then that of the hunt. */
#include "solve/rising/rising.h"

#include "solve/group/greedy_targeting.h"
#include "solve/group/group.h"
#include "solve/rising/branch_and_bound.h"
#include "solve/rising/repair_heuristic.h"

enum { FIRST_STEPS = 40, BULK_PASSES_MAX = 8 };

/* The share of the advice that is taken at once, as its floats are not exact. */
#define TRUST (1 - 1e-6)

/* A fight after some attacks. */
struct stage {
    struct plan plan;
    wide attacks;
    wide hp[FOES_MAX];
    struct quote quote;
    wide needed; /* no fewer further attacks kill; NO_LIMIT if none do */
};

struct rising {
    const struct pack *pack;
    const struct cells *cells;
    struct work *work;
    struct tolls *tolls;
    struct hunt *hunt;
};

/* Sets the quote and what is needed. */
static void appraise(const struct rising *rising, struct stage *stage) {
    const struct quote *quote = &stage->quote;
    tolls_quote(rising->tolls, stage->hp, &(wide){1}, true, &stage->quote);
    if (quote->hopeless || (quote->due > 0 && quote->pays[0] == 0))
        stage->needed = NO_LIMIT;
    else
        stage->needed = quote->due > 0 ? wide_div_up(quote->due, quote->pays[0]) : 1;
}

/* Makes each advised attack, but `margin` times fewer. False if that is none. */
static bool follow_advice(const struct rising *rising, struct stage *stage, double margin) {
    wide before = stage->attacks;
    for (int i = 0; i < stage->quote.advice_count; i++) {
        const struct attack *attack = &stage->quote.advice[i].attack;
        double wanted = stage->quote.advice[i].times * TRUST + 1e-3 - margin;
        wide times = wanted >= 1 && wanted < 0x1p100 ? (wide)wanted : 0;
        wide dealt[FOES_MAX];
        for (int at = 0; at < attack->length; at++) {
            dealt[at] = rising->cells->dealt[cell_of(rising->cells, 0, at, attack->foes[at])];
            if (dealt[at] > 0)
                times = wide_min(times, wide_div(stage->hp[attack->foes[at]] - 1, dealt[at]));
        }
        for (int at = 0; at < attack->length; at++)
            stage->hp[attack->foes[at]] -= dealt[at] * times;
        attack_add(rising->pack, rising->work, &stage->plan, attack, times);
        stage->attacks += times;
    }
    return stage->attacks > before;
}

static void take_bulk(const struct rising *rising, struct stage *stage, double margin,
                      struct best *best) {
    for (int pass = 0; pass < BULK_PASSES_MAX && follow_advice(rising, stage, margin); pass++) {
        aim_rest(rising->pack, rising->work, best, &stage->plan, rising->pack->duel.moves[0].skill);
        if (best_is_proven(best))
            return;
        appraise(rising, stage);
    }
}

/* The most attacks in a plan that would beat the best. */
static wide attacks_wanted(const struct pack *pack, const struct best *best) {
    const struct move *move = &pack->duel.moves[0];
    return best->has_plan ? move_casts_within(move, best->score - 1) : move->uses;
}

static void record_needed(const struct pack *pack, struct best *best, wide attacks) {
    const struct move *move = &pack->duel.moves[0];
    duel_bound(&pack->duel, best, attacks > move->uses ? NO_LIMIT : move_span(move, attacks));
}

/* Hunts for the rest of the fight, with ever more attacks until it finds a plan. */
static void finish(const struct rising *rising, const struct stage *stage, int64_t steps,
                   struct best *best) {
    const struct pack *pack = rising->pack;
    const struct move *move = &pack->duel.moves[0];
    wide most = attacks_wanted(pack, best) - stage->attacks;
    wide least = wide_max(stage->needed, move_casts_within(move, best->bound) - stage->attacks);
    for (wide attacks = least; attacks <= most && budget_spend(&rising->work->budget, 100);) {
        enum reply reply =
            hunt_find(rising->hunt, stage->hp, &attacks, move_span(move, attacks), steps);
        if (reply == REPLY_YES) {
            struct plan plan = stage->plan;
            hunt_add_attacks(rising->hunt, &plan);
            pack_offer(pack, rising->work, best, plan);
            return;
        }
        if (reply == REPLY_NO && stage->attacks == 0)
            record_needed(pack, best, attacks + 1);
        attacks = wide_max(attacks + 1, wide_min(most, attacks + (attacks - least) / 2));
    }
}

void rising_search(const struct pack *pack, const struct cells *cells, struct work *work,
                   struct best *best) {
    struct rising rising = {pack, cells, work, tolls_open(cells, work),
                            hunt_open(pack, cells, work)};
    struct stage *start = ARENA_ZERO(work->scratch, struct stage, 1);
    struct stage *stage = ARENA_NEW(work->scratch, struct stage, 1);
    for (int foe = 0; foe < pack->size; foe++)
        start->hp[foe] = pack_hp_units(pack, foe);
    appraise(&rising, start);
    record_needed(pack, best, start->needed);
    double margin = 0;
    for (int64_t steps = FIRST_STEPS;
         best_is_open(best) && steps < INT64_MAX / 4 && budget_spend(&work->budget, 1000);
         steps *= 2) {
        *stage = *start;
        take_bulk(&rising, stage, margin, best);
        finish(&rising, stage, steps, best);
        margin = margin * 1.5 + 0.5;
    }
}

void rising_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    if (kind_has_one_attack(scenario->kind))
        carry_solve(scenario, scenario->skills[0].hit_count, work, result);
    if (status_is_proven(result_status(result)))
        return;
    struct result found = {0};
    group_solve(scenario, work, &found);
    decimal bound = wide_max(result->bound, found.bound);
    if (!result->has_plan || (found.has_plan && found.answer < result->answer))
        *result = found;
    result->bound = bound;
}
