/* Plays a miniature of the fight, a burst of a few hundred casts with its share of the pool and the
 * uses, and takes from it the run that is best to repeat. Moves too slow to recur in the miniature
 * are then wrapped around that run. All of it is a guess in floating point: the plan that uses the
 * block is measured exactly. */
#include "solve/single/periodic/find_block.h"

#include "solve/single/greedy.h"
#include "solve/single/labelling/search.h"

#include <stdlib.h>

enum {
    WINDOW_CASTS_MIN = 150,
    WINDOW_CASTS_MAX = 600,
    RUN_CASTS_MAX = 300,
    RECURRENCES = 3,  /* in the window, of a move that is not slow */
    SPARE_MOVES = 24, /* up to so many, moves that the flow leaves out may fill gaps */
    NESTING_MAX = 4,
    RUN_WORK = 3,
};

/* What each cast in a run is taken to cost in damage, as a share, so that plans stay short. */
#define LENGTH_PENALTY 2e-5
/* A cast beyond the flow's share costs a little more than its toll: it ends a phase early. */
#define EXCESS_TOLL 1.1
#define MINIATURE_MAX 0x1p32

/* A plan, and about how long one repeat of it takes. */
struct rhythm {
    struct plan plan;
    double ticks;
};

/* The ticks from one of the flow's casts of a move to the next. */
static double interval_of(const struct duel *duel, const struct rates *rates, int move) {
    double cooldown = (double)duel->moves[move].cooldown;
    if (rates->casts[move] <= 0 || rates_on_cooldown(duel, rates, move))
        return cooldown;
    double even = (double)rates->ticks / rates->casts[move];
    bool limited = duel->moves[move].uses != NO_LIMIT || rates_toll(duel, rates, move) > 0;
    return limited && even > cooldown ? even : cooldown;
}

static double window_of(const struct duel *duel, const struct rates *rates) {
    double casts = 1;
    for (int i = 0; i < duel->move_count; i++)
        casts += rates->casts[i];
    double cast_ticks = ((double)rates->ticks + 1) / casts;
    double longest = WINDOW_CASTS_MAX * cast_ticks;
    double window = WINDOW_CASTS_MIN * cast_ticks;
    for (int i = 0; i < duel->move_count; i++) {
        double interval = interval_of(duel, rates, i);
        if (rates->casts[i] > 0 && interval * RECURRENCES <= longest && interval * 8 > window)
            window = interval * 8;
    }
    return window < longest ? window : longest;
}

static wide round_up(double value) {
    wide whole = (wide)value;
    return whole + ((double)whole < value);
}

struct miniature {
    struct duel duel; /* its skills are its own moves' indices */
    int *moves;       /* per move: the real one */
    double tick;      /* in real ticks */
    double *tolls;    /* per move */
};

static bool is_slow(const struct duel *duel, const struct rates *rates, int move, double window) {
    return interval_of(duel, rates, move) * RECURRENCES > window;
}

static struct miniature miniature_of(const struct duel *duel, struct arena *arena,
                                     const struct rates *rates, double window) {
    struct miniature small = {.duel = {.burst = true, .hp = NO_LIMIT, .pool = NO_LIMIT},
                              .moves = ARENA_NEW(arena, int, duel->move_count),
                              .tick = (double)round_up(window / MINIATURE_MAX),
                              .tolls = ARENA_NEW(arena, double, duel->move_count)};
    small.duel.moves = ARENA_NEW(arena, struct move, duel->move_count);
    small.duel.horizon = round_up(window / small.tick);
    wide strongest = 0;
    for (int i = 0; i < duel->move_count; i++) {
        struct move move = duel->moves[i];
        double toll = rates_toll(duel, rates, i);
        bool spare = toll <= 0 && move.uses == NO_LIMIT && small.duel.move_count < SPARE_MOVES &&
                     (double)move.cooldown * WINDOW_CASTS_MAX * 4 > window;
        if (is_slow(duel, rates, i, window) || (rates->casts[i] <= 0 && !spare))
            continue;
        double interval = interval_of(duel, rates, i);
        int index = small.duel.move_count++;
        small.moves[index] = i;
        small.tolls[index] = toll;
        small.duel.moves[index] = (struct move){
            .skill = index,
            .damage = move.damage,
            .cast = wide_div_up(move.cast, (wide)small.tick),
            .cooldown = wide_div_up(move.cooldown, (wide)small.tick),
            .price = {.top = NO_LIMIT},
            .uses = interval > (double)move.cooldown ? round_up(window / interval) : NO_LIMIT};
        strongest = wide_max(strongest, move.damage);
    }
    wide unit = round_up((double)strongest / MINIATURE_MAX);
    for (int i = 0; i < small.duel.move_count; i++) {
        small.duel.moves[i].damage = wide_div_up(small.duel.moves[i].damage, unit);
        small.tolls[i] /= (double)unit;
    }
    return small;
}

/* The miniature's plan, cast by cast. Row k of a table is the state after k casts. */
struct record {
    int length, width;
    int *order;
    double *ends;
    double *waits, *casts; /* per move */
};

static struct record record_of(const struct duel *small, struct arena *arena,
                               const struct plan *plan) {
    int length = (int)wide_min(plan_casts(plan), (wide)2 * WINDOW_CASTS_MAX);
    int width = small->move_count;
    struct record record = {.width = width,
                            .order = ARENA_NEW(arena, int, length),
                            .ends = ARENA_ZERO(arena, double, length + 1),
                            .waits = ARENA_ZERO(arena, double, (length + 1) * width),
                            .casts = ARENA_ZERO(arena, double, (length + 1) * width)};
    for (int i = 0; i < plan->length; i++)
        for (wide k = 0; k < plan->items[i].count && record.length < length; k++)
            record.order[record.length++] = plan->items[i].skill;
    for (int k = 0; k < length; k++) {
        const struct move *move = &small->moves[record.order[k]];
        int row = k * width;
        double ticks = record.waits[row + move->skill] + (double)move->cast;
        record.ends[k + 1] = record.ends[k] + ticks;
        for (int i = 0; i < width; i++) {
            double wait = record.waits[row + i] - ticks;
            record.waits[row + width + i] = wait > 0 ? wait : 0;
            record.casts[row + width + i] = record.casts[row + i] + (i == move->skill);
        }
        record.waits[row + width + move->skill] = (double)(move->cooldown - move->cast);
    }
    return record;
}

/* Casts `from` to `to` can be repeated once every move is as ready as it was before them. */
static double run_ticks(const struct record *record, int from, int to) {
    double delay = 0;
    for (int i = 0; i < record->width; i++) {
        double later =
            record->waits[to * record->width + i] - record->waits[from * record->width + i];
        delay = later > delay ? later : delay;
    }
    return record->ends[to] - record->ends[from] + delay;
}

/* A run's damage, with a toll on the casts that it takes beyond the flow's share. */
static double run_worth(const struct rates *rates, const struct miniature *small,
                        const double *casts_from, const double *casts_to, double ticks) {
    double share = ticks * small->tick / ((double)rates->ticks + 1);
    double worth = 0;
    for (int i = 0; i < small->duel.move_count; i++) {
        double casts = casts_to[i] - casts_from[i];
        double excess = casts - share * rates->casts[small->moves[i]];
        worth += casts * (double)(int64_t)small->duel.moves[i].damage;
        worth -= excess > 0 ? excess * small->tolls[i] * EXCESS_TOLL : 0;
    }
    return worth;
}

static struct rhythm best_run(const struct duel *duel, struct work *work, const struct rates *rates,
                              const struct miniature *small, const struct plan *plan,
                              double cast_penalty) {
    struct record record = record_of(&small->duel, work->scratch, plan);
    struct rhythm rhythm = {0};
    int first = 0;
    int last = 0;
    double best_rate = -0x1p200;
    for (int from = 0; from < record.length; from++) {
        for (int to = from + 1; to <= record.length && to - from <= RUN_CASTS_MAX; to++) {
            double ticks = run_ticks(&record, from, to);
            double worth = run_worth(rates, small, &record.casts[(ptrdiff_t)from * record.width],
                                     &record.casts[(ptrdiff_t)to * record.width], ticks);
            worth /= 1 + cast_penalty * (to - from);
            if (ticks > 0 && worth > best_rate * ticks) {
                best_rate = worth / ticks;
                rhythm.ticks = ticks * small->tick;
                first = from;
                last = to;
            }
        }
        budget_spend(&work->budget, (int64_t)RUN_WORK * record.width *
                                        (int64_t)wide_min(record.length - from, RUN_CASTS_MAX));
    }
    for (int k = first; k < last; k++)
        plan_add_cast(work->keep, &rhythm.plan, duel->moves[small->moves[record.order[k]]].skill,
                      1);
    rhythm.plan = plan_fold(work->keep, &rhythm.plan);
    return rhythm;
}

struct slow_move {
    double interval;
    int move;
};

static int by_interval(const void *first, const void *second) {
    const struct slow_move *a = first;
    const struct slow_move *b = second;
    if (a->interval != b->interval)
        return a->interval < b->interval ? -1 : 1;
    return a->move - b->move;
}

/* Some slow moves, once each, and then as many repeats of an inner rhythm as fill `ticks`. */
struct layer {
    struct plan casts;
    double damage, busy, ticks;
    struct rhythm inner;
};

static struct rhythm close_layer(struct arena *arena, struct layer layer) {
    double gap = layer.ticks - layer.busy;
    if (layer.inner.plan.length == 0)
        return (struct rhythm){layer.casts, gap > 0 ? layer.ticks : layer.busy};
    wide repeats = gap > layer.inner.ticks ? round_up(gap / layer.inner.ticks) : 1;
    plan_add_group(arena, &layer.casts, layer.inner.plan, repeats);
    return (struct rhythm){layer.casts, layer.busy + (double)repeats * layer.inner.ticks};
}

/* Each slow move joins the outermost layer, which may have to grow longer for it, or begins a layer
 * around that one: whichever deals more. */
static struct plan wrap(const struct duel *duel, struct arena *arena, struct rhythm inner,
                        const struct slow_move *slow, int count) {
    struct layer layer = {.ticks = inner.ticks, .inner = inner};
    for (int i = 0, depth = 1; i < count; i++) {
        const struct move *move = &duel->moves[slow[i].move];
        double damage = (double)move->damage;
        double interval = slow[i].interval;
        if (layer.damage > 0 && interval > layer.ticks) {
            double around = (double)round_up(interval / layer.ticks) * layer.ticks;
            double apart = layer.damage / layer.ticks + (depth < NESTING_MAX ? damage / around : 0);
            if (apart > (layer.damage + damage) / interval) {
                if (depth == NESTING_MAX)
                    continue;
                layer = (struct layer){.inner = close_layer(arena, layer)};
                depth++;
            }
        }
        plan_add_cast(arena, &layer.casts, move->skill, 1);
        layer.damage += damage;
        layer.busy += (double)move->cast;
        layer.ticks = interval > layer.ticks ? interval : layer.ticks;
    }
    return close_layer(arena, layer).plan;
}

struct plan block_find(const struct duel *duel, struct work *work, const struct rates *rates,
                       int64_t effort, double share) {
    struct arena_mark mark = arena_mark(work->scratch);
    double window = window_of(duel, rates);
    struct miniature small = miniature_of(duel, work->scratch, rates, window);
    struct best play = {.bound = NO_LIMIT};
    if (small.duel.move_count > 0) {
        greedy_play(&small.duel, work, &play, NULL);
        int64_t outer = budget_open_slice(&work->budget, 2 * effort);
        timeline_search(&small.duel, work, &play, effort);
        budget_close_slice(&work->budget, outer);
    }
    struct rhythm run =
        best_run(duel, work, rates, &small, &play.plan, LENGTH_PENALTY / (share + LENGTH_PENALTY));
    struct slow_move *slow = ARENA_NEW(work->scratch, struct slow_move, duel->move_count);
    int count = 0;
    for (int i = 0; i < duel->move_count; i++)
        if (rates->casts[i] > 0 && is_slow(duel, rates, i, window))
            slow[count++] = (struct slow_move){interval_of(duel, rates, i), i};
    qsort(slow, (size_t)count, sizeof *slow, by_interval);
    struct plan block = wrap(duel, work->keep, run, slow, count);
    arena_release(work->scratch, mark);
    return block;
}
