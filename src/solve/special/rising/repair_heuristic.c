/* Sorting a rising chain to fall can only help, so the sorted chain's bound holds.
 *
 * Its plan gives every target the hits that it needs. In the real chain, though, a late hit lands
 * only if each earlier one has a living target to carry it. Where the sorted plan has none, a
 * stand-in takes the hit: the living target whose own hits end first, so that those needed at the
 * end are spared. With no stand-in left, the later hits move up and may fall short, and further
 * attacks finish the survivors.
 *
 * The steps can come in any order, and only the end is hard. So they are played backwards, from
 * several starting points. Each try costs about one pass over the plan. */
#include "solve/special/rising/methods.h"

#include "solve/common/formulas.h"
#include "solve/special/bounce/bounce.h"

#include <stdlib.h>

enum { NOBODY = -1 };

/* The most starting points, evenly spread, which keeps the cost linear in the plan. */
enum { TRIES_MAX = 64 };

/* The sorted chain is only a relaxation, so it leaves most of the default effort to the real one.
 */
enum { SORTED_WORK = 300000000 };

enum { HIT_WORK = 40 }; /* the work counted for a hit that is played */

struct repair {
    const struct scenario *scenario;
    const struct plan *sorted;
    const int *places; /* per sorted hit: where it stands in the real chain */
    int hits;
    struct work *work;

    decimal *hp; /* per target */
    int living;
    int *reserve;      /* the stand-ins, in order of preference */
    int first;         /* no earlier one is alive */
    bool *engaged;     /* per target: it has a place in the attack in hand */
    int *attack;       /* per hit: its target, or NOBODY */
    wide attacks;      /* so far */
    struct plan *plan; /* NULL while a try is only counted */
};

static const struct plan_item *step_of(const struct repair *repair, int start, int turn) {
    int length = repair->sorted->length;
    return &repair->sorted->items[(start + length - turn) % length];
}

/* Revives the targets, and ranks them as stand-ins for the order that begins at `start`. */
static void begin_try(struct repair *repair, int start) {
    repair->living = 0;
    for (int i = 0; i < repair->scenario->target_count; i++) {
        repair->hp[i] = 0;
        repair->living += repair->scenario->targets[i].hp > 0;
    }
    repair->first = repair->living;
    repair->attacks = 0;
    for (int turn = repair->sorted->length - 1; turn >= 0; turn--) {
        const struct plan_item *step = step_of(repair, start, turn);
        for (int hit = 0; hit < step->target_count; hit++) {
            int target = step->targets[hit];
            if (repair->hp[target] == 0)
                repair->reserve[--repair->first] = target;
            repair->hp[target] = repair->scenario->targets[target].hp;
        }
    }
}

/* Places the step's living targets. Returns the length of the attack that reaches them all. */
static int place_targets(struct repair *repair, const struct plan_item *step) {
    int length = 0;
    for (int hit = 0; hit < repair->hits; hit++)
        repair->attack[hit] = NOBODY;
    for (int hit = 0; hit < step->target_count; hit++) {
        int target = step->targets[hit];
        if (repair->hp[target] <= 0)
            continue;
        repair->attack[repair->places[hit]] = target;
        repair->engaged[target] = true;
        if (repair->places[hit] >= length)
            length = repair->places[hit] + 1;
    }
    return length;
}

/* Fills the attack's gaps with stand-ins, or closes them. Returns its new length. */
static int fill_gaps(struct repair *repair, int length) {
    int filled = 0;
    int spare = repair->living;
    for (int hit = 0; hit < length; hit++)
        spare -= repair->attack[hit] != NOBODY;
    while (repair->hp[repair->reserve[repair->first]] <= 0)
        repair->first++;
    for (int hit = 0, next = repair->first; hit < length; hit++) {
        if (repair->attack[hit] != NOBODY) {
            repair->attack[filled++] = repair->attack[hit];
        } else if (spare-- > 0) {
            while (repair->hp[repair->reserve[next]] <= 0 || repair->engaged[repair->reserve[next]])
                next++;
            repair->attack[filled++] = repair->reserve[next++];
        }
    }
    for (int hit = 0; hit < filled; hit++)
        repair->engaged[repair->attack[hit]] = false;
    return filled;
}

static decimal damage_of(const struct repair *repair, int hit) {
    const struct scenario *scenario = repair->scenario;
    return hit_after_defence(scenario, scenario->player.skills[0].hits[hit], repair->attack[hit]);
}

/* Repeats the attack until someone dies, but at most `most` times. Returns how often: 0 if it hurts
 * nobody. */
static wide strike(struct repair *repair, int length, wide most) {
    wide run = WIDE_MAX;
    for (int hit = 0; hit < length; hit++) {
        decimal damage = damage_of(repair, hit);
        if (damage > 0)
            run = wide_min(run, wide_div_up(repair->hp[repair->attack[hit]], damage));
    }
    if (run == WIDE_MAX)
        run = 0;
    run = wide_min(run, most);
    for (int hit = 0; hit < length; hit++) {
        repair->hp[repair->attack[hit]] -= run * damage_of(repair, hit);
        if (repair->hp[repair->attack[hit]] <= 0)
            repair->living--;
    }
    if (repair->plan)
        plan_add_step(repair->work->keep, repair->plan, 0, repair->attack, length, run);
    repair->attacks += run;
    budget_spend(&repair->work->budget, (int64_t)repair->hits * HIT_WORK);
    return run;
}

/* The attacks that the order from `start` takes, or NO_LIMIT if it leaves a survivor. */
static wide try_order(struct repair *repair, int start) {
    begin_try(repair, start);
    for (int turn = 0; turn < repair->sorted->length; turn++) {
        const struct plan_item *step = step_of(repair, start, turn);
        for (wide left = step->count, run = 1; left > 0 && run > 0 && repair->living > 0;
             left -= run)
            run = strike(repair, fill_gaps(repair, place_targets(repair, step)), left);
    }
    while (repair->living > 0) {
        place_targets(repair, &(struct plan_item){0});
        if (strike(repair, fill_gaps(repair, repair->hits), WIDE_MAX) == 0)
            return NO_LIMIT;
    }
    return repair->attacks;
}

/* Keeps the best order's plan, and stops early if one meets the result's bound. */
static void follow_plan(const struct scenario *scenario, const struct plan *sorted,
                        const int *places, int hits, struct work *work, struct result *result) {
    struct repair repair = {.scenario = scenario,
                            .sorted = sorted,
                            .places = places,
                            .hits = hits,
                            .work = work,
                            .hp = ARENA_NEW(work->scratch, decimal, scenario->target_count),
                            .reserve = ARENA_NEW(work->scratch, int, scenario->target_count),
                            .engaged = ARENA_ZERO(work->scratch, bool, scenario->target_count),
                            .attack = ARENA_NEW(work->scratch, int, hits)};
    wide fewest = NO_LIMIT;
    int best = 0;
    int stride = sorted->length / TRIES_MAX + 1;
    for (int start = sorted->length - 1; start >= 0; start -= stride) {
        wide attacks = try_order(&repair, start);
        if (attacks < fewest) {
            fewest = attacks;
            best = start;
        }
        if (wide_mul(fewest, DECIMAL_ONE) == result->bound || !budget_spend(&work->budget, 1))
            break;
    }
    if (fewest == NO_LIMIT)
        return;
    repair.plan = &result->plan;
    result->has_plan = true;
    result->answer = try_order(&repair, best) * DECIMAL_ONE;
    assert(result->answer >= result->bound); /* no plan beats the sorted chain's bound */
}

void repair_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    int hits = scenario->player.skills[0].hit_count;
    struct hit *placed = ARENA_NEW(work->scratch, struct hit, hits);
    decimal *chain = ARENA_NEW(work->scratch, decimal, hits);
    int *places = ARENA_NEW(work->scratch, int, hits);
    for (int hit = 0; hit < hits; hit++)
        placed[hit] = (struct hit){.damage = scenario->player.skills[0].hits[hit], .position = hit};
    /* The earlier of equal hits comes first, and it needs fewer carriers. */
    qsort(placed, (size_t)hits, sizeof *placed, hit_by_strength);
    for (int hit = 0; hit < hits; hit++) {
        chain[hit] = placed[hit].damage;
        places[hit] = placed[hit].position;
    }
    struct scenario sorted = *scenario;
    sorted.player.skills = &(struct skill){.hits = chain, .hit_count = hits};
    struct result relaxed = {0};
    int64_t outer = budget_open_slice(&work->budget, SORTED_WORK);
    falling_solve(&sorted, hits, 0, work, &relaxed);
    budget_close_slice(&work->budget, outer);
    if (relaxed.obstacle != OBSTACLE_NONE) {
        *result = relaxed;
        return;
    }
    result->bound = relaxed.bound;
    /* A plan that the budget cut short is not followed: it might beat that of a longer run. */
    wide size = (wide)(relaxed.plan.length + scenario->target_count) * hits;
    if (size <= PLAN_HITS_MAX && !budget_over(&work->budget))
        follow_plan(scenario, &relaxed.plan, places, hits, work, result);
}
