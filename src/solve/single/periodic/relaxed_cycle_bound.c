/* Keep the cooldowns of a few moves and drop all other limits, and round the waits down: the
 * stances are then few, and their best cycle bounds every plan. A move that has lost a limit earns
 * less in that graph, by a premium, and gets the premium back for as many casts as its limits
 * allow. Any premiums give a true bound. Subgradient steps raise those of the moves that the best
 * cycle casts too often.
 *
 * Cost: STEPS policy iterations, each starting from the last. */
#include "solve/single/periodic/relaxed_cycle_bound.h"

#include "solve/single/lp_bound.h"
#include "solve/single/periodic/max_cycle_ratio.h"

#include <math.h>

enum { STEPS = 24, WORK_PER_NODE = 8000, MISFITS_MAX = 2, REWARD_TOP = 1 << 30 };

/* The first step, as a share of the damage of an average cast, and how the steps shrink. */
#define FIRST_STEP 0.12
#define STEP_KEPT 0.85

struct steady {
    const struct duel *duel;
    struct work *work;
    struct rates rates;
    bool kept[KIT_MOVES_MAX];  /* whether a move keeps its cooldown */
    int origin[KIT_MOVES_MAX]; /* per move of the graph: the duel's */
    int count;
    int64_t grain;
    struct graph graph;
    struct cycle cycle;
    int64_t rewards[KIT_MOVES_MAX]; /* per move of the graph */
    double premiums[KIT_MOVES_MAX]; /* likewise, in damage */
};

/* A move with neither cast time nor cooldown is left out: all its damage is premium. */
static bool build_graph(struct steady *steady, int nodes_max) {
    struct move moves[KIT_MOVES_MAX];
    steady->count = 0;
    for (int i = 0; i < steady->duel->move_count; i++) {
        const struct move *move = &steady->duel->moves[i];
        wide cooldown = steady->kept[i] ? move->cooldown : move->cast;
        if (cooldown == 0)
            continue;
        steady->origin[steady->count] = i;
        moves[steady->count++] = (struct move){.damage = 1,
                                               .cast = move->cast,
                                               .cooldown = cooldown,
                                               .price = {.top = NO_LIMIT},
                                               .uses = NO_LIMIT};
    }
    struct duel loose = {
        .move_count = steady->count, .moves = moves, .hp = NO_LIMIT, .pool = NO_LIMIT};
    struct kit kit;
    return kit_open(&kit, &loose, NO_LIMIT) &&
           graph_build(&steady->graph, &kit, steady->work, nodes_max, steady->grain);
}

/* Keeps the most urgent cooldowns that fit. */
static void choose_cooldowns(struct steady *steady, int nodes_max) {
    const struct duel *duel = steady->duel;
    bool tried[KIT_MOVES_MAX] = {0};
    for (int round = 0, misfits = 0; round < duel->move_count && misfits < MISFITS_MAX; round++) {
        int pick = -1;
        for (int i = 0; i < duel->move_count; i++)
            if (!tried[i] && (pick < 0 || rates_urgency(duel, &steady->rates, i) >
                                              rates_urgency(duel, &steady->rates, pick)))
                pick = i;
        tried[pick] = steady->kept[pick] = true;
        struct arena_mark mark = arena_mark(steady->work->scratch);
        steady->kept[pick] = build_graph(steady, nodes_max);
        misfits += !steady->kept[pick];
        arena_release(steady->work->scratch, mark);
    }
}

/* Solves the graph for the present premiums, and records the bound. False if the work ran out. */
static bool prove(struct steady *steady, struct best *best) {
    const struct duel *duel = steady->duel;
    const struct cycle *cycle = &steady->cycle;
    wide premium[KIT_MOVES_MAX];
    struct tariff tariff = rates_tariff(duel, &steady->rates, premium);
    wide unit = 1;
    for (int i = 0; i < duel->move_count; i++) {
        premium[i] = duel->moves[i].damage * tariff.scale;
        unit = wide_max(unit, wide_div_up(premium[i], REWARD_TOP));
    }
    for (int i = 0; i < steady->count; i++) {
        wide *own = &premium[steady->origin[i]];
        wide rest = *own - (wide)(steady->premiums[i] * (double)tariff.scale);
        steady->rewards[i] = (int64_t)wide_div_up(rest, unit);
        *own = wide_max(0, *own - steady->rewards[i] * unit);
    }
    if (!cycle_solve(&steady->cycle, &steady->work->budget))
        return false;
    tariff.tick = wide_add(wide_mul(unit / cycle->ticks, cycle->reward),
                           wide_div_up(unit % cycle->ticks * cycle->reward, cycle->ticks));
    tariff.head_start = wide_mul(wide_div_up(cycle->lead[0], cycle->ticks), unit);
    rates_prove(duel, steady->work, &tariff, best);
    return true;
}

/* Sets a premium, within what the move pays for its mana and its whole damage. */
static void set_premium(struct steady *steady, int index, double premium) {
    const struct move *move = &steady->duel->moves[steady->origin[index]];
    wide casts = (wide)steady->rates.casts[steady->origin[index]];
    double least = steady->rates.mana_worth * (double)price_next(move->price, casts);
    premium = premium > least ? premium : least;
    steady->premiums[index] = premium < (double)move->damage ? premium : (double)move->damage;
}

static void step_premiums(struct steady *steady, double step) {
    const struct rates *rates = &steady->rates;
    double excess[KIT_MOVES_MAX];
    double length = 0;
    for (int i = 0; i < steady->count; i++) {
        const struct move *move = &steady->duel->moves[steady->origin[i]];
        double allowed = move->price.step > 0 ? rates->casts[steady->origin[i]]
                                              : (double)move_casts_within(move, rates->ticks);
        excess[i] = steady->cycle.casts[i] / (double)steady->cycle.round_ticks -
                    allowed / ((double)rates->ticks + 1);
        double before = steady->premiums[i];
        set_premium(steady, i, before + (excess[i] > 0 ? step : -step));
        length += steady->premiums[i] != before ? excess[i] * excess[i] : 0;
        steady->premiums[i] = before;
    }
    for (int i = 0; i < steady->count && length > 0; i++)
        set_premium(steady, i, steady->premiums[i] + step * excess[i] / sqrt(length));
}

static void tune(struct steady *steady, struct best *best) {
    const struct duel *duel = steady->duel;
    const struct rates *rates = &steady->rates;
    double damage = 0;
    double casts = 1;
    for (int i = 0; i < steady->count; i++) {
        int origin = steady->origin[i];
        const struct move *move = &duel->moves[origin];
        double surplus = (double)move->damage - rates->tick_worth * (double)move->cast;
        set_premium(steady, i, steady->kept[origin] ? rates_toll(duel, rates, origin) : surplus);
        damage += rates->casts[origin] * (double)move->damage;
        casts += rates->casts[origin];
    }
    double step = FIRST_STEP * damage / casts;
    for (int i = 0; i < STEPS && !best_is_proven(best) && prove(steady, best); i++) {
        step_premiums(steady, step);
        step *= STEP_KEPT;
    }
}

/* About 1 / `parts` of an average cast. A multiple of the casts' common factor rounds less. */
static int64_t grain_of(const struct duel *duel, const struct rates *rates, int parts) {
    double casts = 1;
    wide factor = 0;
    wide limit = KIT_TICKS_MAX;
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        casts += rates->casts[i];
        factor = wide_gcd(move->cast, factor);
        limit = move->cast == 0 ? wide_min(limit, move->cooldown) : limit;
    }
    wide grain = wide_min(limit, (wide)((double)rates->ticks / casts / parts) + 1);
    return (int64_t)(factor > 0 && factor < grain ? grain - grain % factor : grain);
}

static void prove_with_grain(struct steady steady, struct best *best, int nodes_max,
                             int64_t grain) {
    struct arena_mark mark = arena_mark(steady.work->scratch);
    steady.grain = grain;
    choose_cooldowns(&steady, nodes_max);
    if (build_graph(&steady, nodes_max) &&
        cycle_open(&steady.cycle, &steady.graph, steady.rewards, steady.work))
        tune(&steady, best);
    arena_release(steady.work->scratch, mark);
}

/* A coarse grain leaves room for more cooldowns, and a fine one gives less of each away. Either
 * may prove more, so where they differ they share the work. */
bool steady_prove(const struct duel *duel, struct work *work, struct best *best, int64_t effort) {
    if (duel->move_count > KIT_MOVES_MAX)
        return false;
    struct arena_mark mark = arena_mark(work->scratch);
    struct steady steady = {.duel = duel, .work = work, .rates = rates_settle(duel, work, best)};
    int nodes_max = (int)wide_min(effort / WORK_PER_NODE + KIT_MOVES_MAX, GRAPH_NODES_MAX);
    int parts = (int)sqrt(nodes_max);
    int64_t coarse = grain_of(duel, &steady.rates, 8 + parts / 8);
    int64_t fine = grain_of(duel, &steady.rates, 8 + parts);
    if (fine < coarse) {
        prove_with_grain(steady, best, nodes_max / 3, fine);
        nodes_max -= nodes_max / 3;
    }
    prove_with_grain(steady, best, nodes_max, coarse);
    arena_release(work->scratch, mark);
    return true;
}
