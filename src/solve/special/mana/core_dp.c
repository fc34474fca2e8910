/* Dynamic programming on an expanding core (Pisinger, 1997). A state is a count for every item but
 * the break item, known by its offset (damage minus need) and its reduced cost (see below). Each
 * change, cheapest first, is applied to the whole sorted list, and at each offset the least reduced
 * cost dominates. The break item completes each new state.
 *
 * Reduced costs are never negative, so a state is dropped once its own, with the least that it must
 * still add, cannot beat the incumbent by a whole unit. An empty list is the proof. Whatever a
 * limit forces the search to pass over is recorded by its least reduced cost, and that gives the
 * bound.
 *
 * Where many casts of the break item cost the same, a first, modular run takes offsets modulo its
 * damage, as if it had no end of them (Gomory's group relaxation). That gives a true bound, and
 * nearly always a solution that meets it. If not, the run is repeated without the modulus.
 *
 * A list that grows too long is frozen as a first half, and a second list takes the remaining
 * changes. The two meet in the middle (Horowitz and Sahni), so two short lists do the work of their
 * product. Every solution is a pair of states, one from each, so nothing is lost.
 *
 * The cost is states times changes. Both follow the size of one hit, not of the HP. */
#include "solve/common/arithmetic.h"
#include "solve/special/mana/methods.h"

#include <stdlib.h>

/* The ways to leave the break solution, cheapest first.
 *
 * At the break item's cost per damage, every cast outside the break solution costs more than its
 * damage is worth, and every cast inside it costs less. That difference is the reduced cost of
 * adding or removing the cast. A solution costs the LP optimum, plus the reduced costs of its
 * changes, plus the worth of its overkill. Reduced costs are multiplied by the break item's damage,
 * which makes them whole.
 *
 * In each direction an item has a run of casts whose cost steps, and a run at one cost. The first
 * is taken cast by cast. The second is taken in bundles that about double, so that its length costs
 * only its logarithm. A solution needs the head of a run only if it has more of its casts than were
 * taken before, and the head that is cheapest to need comes next. */

/* Rates are reduced costs per damage, rounded down, with this many binary places. */
enum { RATE_BITS = 16 };

/* More than any distance between offsets, and twice it still fits. */
#define REACH_MAX (INT64_MAX / 2)

enum direction { FEWER, MORE };

struct core_change {
    int item;
    wide casts;        /* negative to remove them */
    wide reduced_cost; /* saturating */
};

/* What the changes still to come can do in one direction. */
struct damage_reach {
    int64_t damage; /* all together, up to REACH_MAX */
    int64_t rate;   /* the least */
};

struct cast_run {
    int item;
    enum direction direction;
    int halvings;   /* at one cost: after the head, (length >> halvings) casts are taken */
    wide damage[2]; /* of one cast, by direction */
    struct damage_reach reach[2]; /* of the casts not taken */
    wide length, taken;
    wide reduced_cost, rise; /* of the first cast not taken, and from each cast to the next */
    wide head_casts, head_reduced_cost;
    wide entry; /* the reduced cost of the casts taken and one more */
};

/* Any count of an item is some subset of its changes. The break item has none to take, as it
 * completes a solution instead, but its casts outside the flat range count in `reach`. */
struct core_changes {
    struct core_change next;
    /* The least reduced cost of a solution with `next` or a later change, or NO_LIMIT. */
    wide entry;
    wide least;                   /* the least reduced cost of one of those changes */
    struct damage_reach reach[2]; /* by direction; includes `next` */
    struct damage_reach break_reach[2];
    wide modulus; /* if not 0, a change moves the offset either way round it */
    wide limit;   /* changes with a greater `entry` are forgotten */
    struct cast_run *runs;
    int run_count;
    int cheapest; /* the run of `next` */
};

enum { WORK_PER_RUN = 8, WORK_PER_ITEM = 80 };

/* The reach of some casts, each of this damage and at least this reduced cost. */
static struct damage_reach reach_of(wide casts, wide damage, wide reduced_cost) {
    if (damage == 0)
        return (struct damage_reach){0, INT64_MAX};
    wide rate = wide_div(wide_mul(reduced_cost, 1 << RATE_BITS), damage);
    return (struct damage_reach){(int64_t)wide_min(wide_mul(casts, damage), REACH_MAX),
                                 (int64_t)wide_min(rate, INT64_MAX)};
}

/* The reduced cost of adding or removing the cast of the item that follows `done` others. One that
 * does not fit is understated, and never NO_LIMIT, which would say that there is no such cast. */
static wide reduced_cost_of(const struct knapsack *knapsack, const struct knapsack_lp *lp, int item,
                            wide done) {
    wide cost = cost_next(knapsack->items[item].cost, done);
    wide surplus = wide_mul(cost, knapsack->items[lp->break_item].damage) -
                   lp->break_cost * knapsack->items[item].damage;
    return wide_min(surplus < 0 ? -surplus : surplus, NO_LIMIT - 1);
}

static void set_head(struct cast_run *run) {
    run->head_casts = run->rise != 0 ? 1 : (run->length >> run->halvings) - run->taken;
    run->head_reduced_cost = wide_min(wide_mul(run->reduced_cost, run->head_casts), NO_LIMIT - 1);
    for (int way = FEWER; way <= MORE; way++)
        run->reach[way] = reach_of(run->length - run->taken, run->damage[way], run->reduced_cost);
}

/* Adds the run of the item's casts from count `from` to count `to`, which may be the lower. */
static void add_run(struct core_changes *changes, const struct knapsack *knapsack,
                    const struct knapsack_lp *lp, int item, wide from, wide to, wide step) {
    if (from == to)
        return;
    wide reduced_cost = reduced_cost_of(knapsack, lp, item, to > from ? from : from - 1);
    if (reduced_cost > changes->limit)
        return;
    struct cast_run *run = &changes->runs[changes->run_count++];
    *run = (struct cast_run){
        .item = item,
        .direction = to > from ? MORE : FEWER,
        .length = to > from ? to - from : from - to,
        .reduced_cost = reduced_cost,
        .rise = wide_mul(step, knapsack->items[lp->break_item].damage),
    };
    wide damage = knapsack->items[item].damage;
    run->damage[run->direction] = changes->modulus ? residue(damage, changes->modulus) : damage;
    run->damage[!run->direction] = changes->modulus ? residue(-damage, changes->modulus) : 0;
    run->entry = run->reduced_cost;
    while (step == 0 && run->length >> run->halvings > 1)
        run->halvings++;
    set_head(run);
}

/* Adds at most three runs, since the item's cost reaches its cap in only one direction. */
static void add_item(struct core_changes *changes, const struct knapsack *knapsack,
                     const struct knapsack_lp *lp, int item, wide radius) {
    struct cost cost = knapsack->items[item].cost;
    wide stepping = cost.step == 0 ? 0 : NO_LIMIT; /* the casts below the cap */
    if (cost.step != 0 && cost.top != NO_LIMIT)
        stepping = wide_div_up(cost.top - cost.first, cost.step);
    wide now = lp->casts[item];
    wide fewest = wide_max(0, now - radius);
    wide most = wide_min(knapsack->items[item].uses, now + radius);
    wide bend_below = wide_max(fewest, wide_min(stepping, now));
    wide bend_above = wide_max(now, wide_min(stepping, most));
    add_run(changes, knapsack, lp, item, now, bend_below, 0);
    add_run(changes, knapsack, lp, item, bend_below, fewest, cost.step);
    add_run(changes, knapsack, lp, item, now, bend_above, cost.step);
    add_run(changes, knapsack, lp, item, bend_above, most, 0);
}

/* Among equal reduced costs the smaller bundle is first, which stays nearer the break solution. */
static bool comes_before(const struct cast_run *a, const struct cast_run *b) {
    return a->entry != b->entry ? a->entry < b->entry : a->head_casts < b->head_casts;
}

/* Drops the runs that are spent or too dear, and sets `next` and `reach` from the others. */
static void survey(struct core_changes *changes, struct budget *budget) {
    budget_spend(budget, WORK_PER_ITEM + WORK_PER_RUN * (int64_t)changes->run_count);
    changes->reach[FEWER] = changes->break_reach[FEWER];
    changes->reach[MORE] = changes->break_reach[MORE];
    changes->cheapest = 0;
    changes->entry = changes->least = NO_LIMIT;
    for (int i = 0; i < changes->run_count;) {
        struct cast_run *run = &changes->runs[i];
        if (run->taken == run->length || run->entry > changes->limit) {
            *run = changes->runs[--changes->run_count];
            continue;
        }
        for (int way = FEWER; way <= MORE; way++) {
            struct damage_reach *reach = &changes->reach[way];
            reach->damage += run->reach[way].damage;
            if (reach->damage > REACH_MAX)
                reach->damage = REACH_MAX;
            if (run->reach[way].rate < reach->rate)
                reach->rate = run->reach[way].rate;
        }
        changes->least = wide_min(changes->least, run->head_reduced_cost);
        if (comes_before(run, &changes->runs[changes->cheapest]))
            changes->cheapest = i;
        i++;
    }

    if (changes->run_count > 0) {
        const struct cast_run *run = &changes->runs[changes->cheapest];
        wide casts = run->direction == MORE ? run->head_casts : -run->head_casts;
        changes->next = (struct core_change){run->item, casts, run->head_reduced_cost};
        changes->entry = run->entry;
    }
}

/* The reach of `casts` casts of the break item, of which the cheapest follows `done` others. */
static struct damage_reach break_reach(const struct knapsack *knapsack,
                                       const struct knapsack_lp *lp, wide casts, wide done) {
    wide damage = knapsack->items[lp->break_item].damage;
    return casts == 0
               ? reach_of(0, 0, 0)
               : reach_of(casts, damage, reduced_cost_of(knapsack, lp, lp->break_item, done));
}

/* Lists the changes that a reduced cost of `limit` allows. With `modular`, damage counts modulo the
 * break item's. The break cast's cost times any damage must not saturate. */
static struct core_changes changes_start(const struct knapsack *knapsack,
                                         const struct knapsack_lp *lp, bool modular, wide limit,
                                         struct work *work) {
    budget_spend(&work->budget, WORK_PER_ITEM * (int64_t)knapsack->count);
    const struct knapsack_item *break_item = &knapsack->items[lp->break_item];
    struct core_changes changes = {
        .limit = limit,
        .modulus = modular ? break_item->damage : 0,
        .runs = ARENA_NEW(work->scratch, struct cast_run, 3 * knapsack->count)};
    wide radius = modular ? break_item->damage - 1 : proximity_radius(knapsack);
    for (int item = 0; item < knapsack->count; item++)
        if (item != lp->break_item)
            add_item(&changes, knapsack, lp, item, radius);
    wide above = modular ? 0 : break_item->uses - lp->flat_to;
    wide below = modular ? 0 : lp->flat_from;
    changes.break_reach[MORE] = break_reach(knapsack, lp, above, lp->flat_to);
    changes.break_reach[FEWER] = break_reach(knapsack, lp, below, lp->flat_from - 1);
    survey(&changes, &work->budget);
    return changes;
}

/* Moves on from `next`, and forgets the changes that a reduced cost of `limit` does not allow. */
static void changes_advance(struct core_changes *changes, wide limit, struct budget *budget) {
    struct cast_run *run = &changes->runs[changes->cheapest];
    run->taken += run->head_casts;
    run->entry =
        wide_min(wide_add(run->entry, wide_add(run->head_reduced_cost, run->rise)), NO_LIMIT - 1);
    run->reduced_cost = wide_add(run->reduced_cost, run->rise);
    if (run->halvings > 0)
        run->halvings--;
    set_head(run);
    changes->limit = limit;
    survey(changes, budget);
}

/* The states of the core DP, and an index in which to find them by remainder. */

/* The largest offset or reduced cost of a state, so that sums of a few fit 64 bits. */
#define STATE_MAX (INT64_C(1) << 60)

/* The changes that led to a state, last first. */
struct core_trail {
    const struct core_trail *before;
    const struct core_change *change;
};

struct core_state {
    int64_t offset, reduced_cost;
    const struct core_trail *trail;
};

struct core_states {
    struct core_state *at; /* by rising offset */
    int length, capacity;
};

/* States in bins by their offset's remainder. Bin b holds the remainders r with r >> shift == b. */
struct residue_index {
    struct core_state *states;
    int *starts; /* per bin, and one more: where its states begin */
    int bin_count;
    int shift;
};

/* As `residue`, at the speed of 64 bits. */
static inline int64_t offset_residue(int64_t offset, int64_t modulus) {
    int64_t rest = offset % modulus;
    return rest < 0 ? rest + modulus : rest;
}

/* An arena cannot take an outgrown list back, so lists grow in few, large steps. */
enum { FIRST_CAPACITY = 80, GROWTH = 8 };

enum { WORK_PER_INDEXED_STATE = 25 };

/* Empties the list, and gives it room for `length` states. False past the memory cap. */
static bool states_reserve(struct core_states *states, int length, struct arena *arena) {
    states->length = 0;
    if (states->capacity < length) {
        states->capacity = FIRST_CAPACITY;
        while (states->capacity < length)
            states->capacity *= GROWTH;
        states->at = ARENA_TRY(arena, struct core_state, states->capacity);
    }
    return states->at != NULL;
}

/* Indexes a copy of the states by their offsets modulo `modulus`. False past the memory cap.
 *
 * A counting sort, into at most one bin per state. */
static bool residue_index_fill(struct residue_index *index, const struct core_states *states,
                               int64_t modulus, struct work *work) {
    budget_spend(&work->budget, WORK_PER_INDEXED_STATE * (int64_t)states->length);
    int shift = 0;
    while ((modulus - 1) >> shift >= states->length)
        shift++;
    int bin_count = (int)((modulus - 1) >> shift) + 1;
    struct core_state *sorted = ARENA_TRY(work->scratch, struct core_state, states->length);
    int *starts = ARENA_TRY(work->scratch, int, bin_count + 1);
    if (!sorted || !starts)
        return false;
    memset(starts, 0, (size_t)(bin_count + 1) * sizeof *starts);
    for (int i = 0; i < states->length; i++)
        starts[offset_residue(states->at[i].offset, modulus) >> shift]++;
    for (int bin = 0; bin < bin_count; bin++)
        starts[bin + 1] += starts[bin];
    for (int i = 0; i < states->length; i++)
        sorted[--starts[offset_residue(states->at[i].offset, modulus) >> shift]] = states->at[i];
    *index = (struct residue_index){sorted, starts, bin_count, shift};
    return true;
}

/* A completion turns states into solutions, and keeps track of what can still beat the best.
 *
 * The break item moves an offset only by multiples of its damage, so the remainder of an offset
 * is the least overkill that a state can end with. Most states fail on that alone. The others are
 * priced exactly, and only one that beats the incumbent is traced back to its casts. */

struct core_completion {
    struct mana_search *search;
    const struct knapsack *part;
    const struct knapsack_lp *lp;
    int64_t modulus; /* the break item's damage */
    bool modular;    /* offsets are taken modulo that */
    /* If it has states, a state is completed together with each of them. */
    struct residue_index half;
    wide searched;    /* no solution with less reduced cost is still to be tried */
    wide skipped;     /* the least reduced cost of a solution that may have been passed over */
    wide limit;       /* the greatest reduced cost that is still of interest */
    int64_t overkill; /* the most that a solution within the limit can have */
    wide *casts;      /* room for one solution */
};

enum { WORK_PER_BIN = 15, WORK_PER_PAIR = 4, WORK_PER_PRICING = 30, WORK_PER_OFFER = 50 };

static void set_limit(struct core_completion *completion) {
    const struct knapsack_lp *lp = completion->lp;
    wide cost = completion->search->incumbent.score;
    wide room = wide_mul(wide_add(cost - 1, -lp->cost), completion->modulus);
    completion->limit = completion->skipped - 1;
    if (cost != NO_LIMIT && room != WIDE_MAX)
        completion->limit = wide_min(completion->limit, room - lp->break_cost * lp->missing);
    if (completion->limit >= 0)
        completion->overkill =
            (int64_t)wide_min(affordable_overkill(completion->part, lp, cost), STATE_MAX);
}

static struct core_completion completion_start(struct mana_search *search,
                                               const struct knapsack *part,
                                               const struct knapsack_lp *lp, bool modular) {
    struct core_completion completion = {
        .search = search,
        .part = part,
        .lp = lp,
        .modulus = (int64_t)part->items[lp->break_item].damage,
        .modular = modular,
        .skipped = NO_LIMIT,
        .casts = ARENA_NEW(search->work->scratch, wide, part->count),
    };
    set_limit(&completion);
    return completion;
}

/* Gives up on the solutions with this reduced cost or more. */
static void completion_skip(struct core_completion *completion, wide reduced_cost) {
    if (reduced_cost <= completion->limit) {
        completion->skipped = wide_min(reduced_cost, WIDE_MAX / 2);
        set_limit(completion);
    }
}

/* The least cost of a solution that was given up on; NO_LIMIT if none was. */
static wide completion_bound(const struct core_completion *completion) {
    const struct knapsack_lp *lp = completion->lp;
    if (completion->skipped == NO_LIMIT)
        return NO_LIMIT;
    wide extra = lp->break_cost * lp->missing + completion->skipped;
    return lp->cost + wide_div_up(extra, completion->modulus);
}

/* The casts of the break item that complete a solution at this offset, or -1 if no count does. */
static wide break_casts(const struct core_completion *completion, wide offset) {
    int break_item = completion->lp->break_item;
    wide without = offset - completion->lp->casts[break_item] * completion->modulus;
    wide casts = wide_div_up(-without, completion->modulus);
    bool fits = without + casts * completion->modulus <= completion->overkill;
    return fits && casts <= completion->part->items[break_item].uses ? casts : -1;
}

/* The reduced cost of those casts; NO_LIMIT if there are none. */
static wide break_reduced_cost(const struct core_completion *completion, wide offset) {
    budget_spend(&completion->search->work->budget, WORK_PER_PRICING);
    const struct knapsack_lp *lp = completion->lp;
    wide casts = break_casts(completion, offset);
    if (casts < 0)
        return NO_LIMIT;
    struct cost cost = completion->part->items[lp->break_item].cost;
    wide before = lp->casts[lp->break_item];
    wide extra = cost_total(cost, casts) - cost_total(cost, before);
    extra = wide_add(extra, wide_mul(before - casts, lp->break_cost));
    return wide_min(wide_mul(wide_max(extra, 0), completion->modulus), WIDE_MAX / 2);
}

/* Makes the trail's changes to `casts`. Returns the change in damage. */
static wide follow(struct core_completion *completion, const struct core_trail *trail) {
    wide damage = 0;
    for (; trail; trail = trail->before) {
        completion->casts[trail->change->item] += trail->change->casts;
        damage += trail->change->casts * completion->part->items[trail->change->item].damage;
    }
    return damage;
}

static void offer(struct core_completion *completion, const struct core_trail *one,
                  const struct core_trail *other) {
    const struct knapsack_lp *lp = completion->lp;
    int count = completion->part->count;
    budget_spend(&completion->search->work->budget, WORK_PER_OFFER + count);
    memcpy(completion->casts, lp->casts, (size_t)count * sizeof *completion->casts);
    wide offset = follow(completion, one) - lp->missing;
    offset += follow(completion, other);
    completion->casts[lp->break_item] = break_casts(completion, offset);
    if (completion->casts[lp->break_item] >= 0) {
        mana_search_offer(completion->search, completion->part, completion->casts);
        set_limit(completion);
    }
}

static inline void try_pair(struct core_completion *completion, const struct core_state *one,
                            const struct core_state *other) {
    wide reduced_cost = one->reduced_cost + other->reduced_cost;
    int64_t offset = one->offset + other->offset;
    if (reduced_cost > completion->limit)
        return;
    int64_t overkill = offset_residue(offset, completion->modulus);
    if (overkill > completion->overkill)
        return;
    reduced_cost += completion->lp->break_cost * overkill;
    if (!completion->modular && reduced_cost <= completion->limit)
        reduced_cost = wide_add(reduced_cost, break_reduced_cost(completion, offset));
    if (reduced_cost > completion->limit)
        return;
    offer(completion, one->trail, other->trail);
    /* The reduced cost is still within the limit only if the solution costs more than it seemed to:
     * its flat casts ran out, or the costs are those of a relaxation. It may then hide a better one
     * at the same offset. */
    completion_skip(completion, reduced_cost);
}

/* Tries the state with those of the first half whose remainder is from `low` to `high`. */
static void try_bins(struct core_completion *completion, const struct core_state *state,
                     int64_t low, int64_t high) {
    const struct residue_index *index = &completion->half;
    int first = index->starts[low >> index->shift];
    int end = index->starts[(high >> index->shift) + 1];
    int64_t work = WORK_PER_BIN + WORK_PER_PAIR * (int64_t)(end - first);
    if (!budget_spend(&completion->search->work->budget, work))
        completion_skip(completion, completion->searched);
    for (int i = first; i < end && completion->searched <= completion->limit; i++)
        try_pair(completion, state, &index->states[i]);
}

/* Offers the better solutions that the break item can make of a state. */
static void completion_try(struct core_completion *completion, const struct core_state *state) {
    if (!completion->half.states) {
        try_pair(completion, state, &(struct core_state){0});
        return;
    }
    int64_t last = completion->modulus - 1;
    int64_t low = offset_residue(-state->offset, completion->modulus);
    int64_t high = low + (completion->overkill < last ? completion->overkill : last);
    try_bins(completion, state, low, high < last ? high : last);
    if (high > last)
        try_bins(completion, state, 0, high - completion->modulus);
}

enum {
    MODULAR_FLAT_MIN = 4,   /* casts at the break cost that make a modular run worth a try */
    TURN_PER_WIDTH = 512,   /* the work that a turn should have for each state of the first half */
    TURN_PER_ROOT = 100000, /* a turn of this work freezes at the root of the modulus */
    WIDTH_MIN = 16,         /* a shorter list is not worth an index */
    WIDTH_MAX = 500000,     /* so that both halves fit the memory cap */
    TRAILS_SPARE = 80,      /* so that a short list takes its trails in one piece */
    WORK_PER_STATE = 20,
};

struct core_dp {
    struct core_completion completion;
    struct work *work;
    struct core_changes changes;
    struct core_states list, spare;
    int64_t low, high; /* an offset must rise to `low` or fall to `high` to be completed for free */
    struct core_trail *free_trails;
    int free_count;
};

/* What one change needs in order to prune, in machine words. */
struct pruning {
    int64_t limit; /* on the reduced cost of a state */
    int64_t least; /* that a later change adds */
    int64_t low, high;
    struct damage_reach reach[2];
    bool modular;
};

/* A limit that does not fit prunes nothing. */
static struct pruning pruning_of(const struct core_dp *dp) {
    const struct core_completion *completion = &dp->completion;
    bool fits = completion->limit < INT64_MAX;
    struct pruning pruning = {.limit = fits ? (int64_t)wide_max(completion->limit, -1) : INT64_MAX,
                              .least = fits ? (int64_t)wide_min(dp->changes.least, INT64_MAX) : 0,
                              .low = dp->low,
                              .high = dp->high + completion->overkill,
                              .modular = completion->modular};
    for (int way = FEWER; way <= MORE; way++) {
        pruning.reach[way].damage = dp->changes.reach[way].damage;
        pruning.reach[way].rate = fits ? dp->changes.reach[way].rate : 0;
    }
    return pruning;
}

/* Whether the changes to come can move an offset so far with a reduced cost of at most `room`. */
static inline bool can_move(const struct pruning *pruning, enum direction way, int64_t distance,
                            int64_t room) {
    struct damage_reach reach = pruning->reach[way];
    return distance <= reach.damage && ((wide)distance * reach.rate) >> RATE_BITS <= room;
}

/* Whether further changes could lead from this state to a better solution. */
static inline bool is_promising(const struct pruning *pruning, const struct core_state *state) {
    int64_t room = pruning->limit - state->reduced_cost;
    if (room < pruning->least)
        return false;
    int64_t under = pruning->low - state->offset;
    int64_t over = state->offset - pruning->high;
    if (over <= 0 && (under <= 0 || pruning->modular))
        return true;
    if (pruning->modular)
        return can_move(pruning, FEWER, over, room) && can_move(pruning, MORE, under, room);
    return under > 0 ? can_move(pruning, MORE, under, room) : can_move(pruning, FEWER, over, room);
}

/* Tries to complete a state that `change` has just made. True if it is worth keeping. */
static bool try_changed(struct core_dp *dp, const struct pruning *pruning, struct core_state *state,
                        const struct core_change *change) {
    if (state->reduced_cost > STATE_MAX || llabs(state->offset) > STATE_MAX) {
        completion_skip(&dp->completion, state->reduced_cost);
        return false;
    }
    *dp->free_trails = (struct core_trail){state->trail, change};
    state->trail = dp->free_trails;
    completion_try(&dp->completion, state);
    if (!is_promising(pruning, state))
        return false;
    dp->free_trails++;
    dp->free_count--;
    return true;
}

/* Merges the list, changed, with itself into the spare one. Past the modulus an offset wraps
 * around, so the changed states are taken from `wrap` on. */
static void merge(struct core_dp *dp, const struct core_change *change, int64_t shift, int wrap) {
    const struct pruning pruning = pruning_of(dp);
    const struct core_state *states = dp->list.at;
    const struct core_state *old = states;
    const struct core_state *end = states + dp->list.length;
    const struct core_state *from = states + wrap;
    struct core_state *out = dp->spare.at;
    shift -= dp->completion.modulus;
    for (int left = dp->list.length; left > 0; left--, from++) {
        if (from == end) {
            from = states;
            shift += dp->completion.modulus;
        }
        int64_t offset = from->offset + shift;
        int64_t reduced_cost = from->reduced_cost + (int64_t)change->reduced_cost;
        if (reduced_cost > pruning.limit)
            continue;
        for (; old < end && old->offset < offset; old++) {
            *out = *old;
            out += is_promising(&pruning, old);
        }
        if (old < end && old->offset == offset) {
            if (old->reduced_cost <= reduced_cost)
                continue;
            old++;
        }
        *out = (struct core_state){offset, reduced_cost, from->trail};
        out += try_changed(dp, &pruning, out, change);
    }
    for (; old < end; old++) {
        *out = *old;
        out += is_promising(&pruning, old);
    }
    dp->spare.length = (int)(out - dp->spare.at);
}

/* Makes room for what one change can add to the list. */
static bool reserve(struct core_dp *dp) {
    int length = dp->list.length;
    if (dp->free_count < length) {
        dp->free_count = length + length / 2 + TRAILS_SPARE;
        dp->free_trails = ARENA_TRY(dp->work->scratch, struct core_trail, dp->free_count);
    }
    return dp->free_trails && states_reserve(&dp->spare, 2 * length, dp->work->scratch);
}

/* Applies the next change to every state. False if a limit does not allow it. */
static bool apply_next(struct core_dp *dp) {
    const struct core_completion *completion = &dp->completion;
    struct budget *budget = &dp->work->budget;
    struct core_states list = dp->list;
    struct core_change *change = ARENA_TRY(dp->work->scratch, struct core_change, 1);
    if (!change || !budget_spend(budget, WORK_PER_STATE * (int64_t)list.length))
        return false;
    *change = dp->changes.next;
    assert(change->reduced_cost >= dp->changes.least && dp->changes.least >= 0);
    wide shift = change->casts * completion->part->items[change->item].damage;
    if (completion->modular)
        shift = residue(shift, completion->modulus);
    if (change->reduced_cost > STATE_MAX || shift > STATE_MAX || shift < -STATE_MAX || !reserve(dp))
        return false;
    changes_advance(&dp->changes, completion->limit, budget);

    int wrap = list.length;
    while (completion->modular && wrap > 0 &&
           list.at[wrap - 1].offset + shift >= completion->modulus)
        wrap--;
    merge(dp, change, (int64_t)shift, wrap);
    for (int i = 1; i < dp->spare.length && dp->work->audits; i++)
        assert(dp->spare.at[i - 1].offset < dp->spare.at[i].offset);
    dp->list = dp->spare;
    dp->spare = list;
    return true;
}

/* Freezes the list, and starts a new one from no change. A frozen state can then make up any part
 * of the way, so `low` and `high` widen. */
static bool freeze_half(struct core_dp *dp) {
    struct core_completion *completion = &dp->completion;
    struct core_states *list = &dp->list;
    if (!residue_index_fill(&completion->half, list, completion->modulus, dp->work))
        return false;
    dp->low -= list->at[list->length - 1].offset;
    dp->high = completion->modular ? completion->modulus : dp->high - list->at[0].offset;
    list->at[0] = (struct core_state){0};
    list->length = 1;
    return true;
}

static wide run_dp(struct mana_search *search, const struct knapsack *part,
                   const struct knapsack_lp *lp, bool modular, int width) {
    struct arena_mark mark = arena_mark(search->work->scratch);
    wide damage = part->items[lp->break_item].damage;
    wide casts = lp->casts[lp->break_item];
    wide above = wide_min((lp->flat_to - casts) * damage, 2 * (wide)STATE_MAX);
    wide below = wide_min((casts - lp->flat_from) * damage, 2 * (wide)STATE_MAX);
    struct core_state start = {.offset = (int64_t)((modular ? damage : 0) - lp->missing)};
    struct core_dp dp = {
        .completion = completion_start(search, part, lp, modular),
        .work = search->work,
        .list = {&start, 1, 1},
        .low = (int64_t)(modular ? damage : -above),
        .high = (int64_t)(modular ? 0 : below),
    };
    struct core_completion *completion = &dp.completion;
    completion_try(completion, &start);
    dp.changes = changes_start(part, lp, modular, completion->limit, search->work);
    while (dp.list.length > 0 && dp.changes.entry <= completion->limit) {
        completion->searched = dp.changes.entry;
        bool is_full = dp.list.length > width && !completion->half.states &&
                       method_is_on(dp.work, "mana/meet-in-the-middle");
        if (!(is_full ? freeze_half(&dp) : apply_next(&dp)))
            completion_skip(completion, completion->searched);
    }
    arena_release(search->work->scratch, mark);
    return completion_bound(completion);
}

/* The length at which a list is frozen. Two of about the root of the modulus meet every residue,
 * and give an early incumbent. Longer turns allow more, since a frozen list prunes less. */
static int width_of(wide modulus, int64_t turn) {
    wide root = 1;
    while (root * root < modulus && root < WIDTH_MAX)
        root += root / 4 + 1;
    return (int)wide_min(WIDTH_MIN + root * turn / TURN_PER_ROOT,
                         wide_min(turn / TURN_PER_WIDTH, WIDTH_MAX));
}

wide core_dp_search(struct mana_search *search, const struct knapsack *part,
                    const struct knapsack_lp *lp, int64_t turn) {
    struct budget *budget = &search->work->budget;
    wide bound = lp->bound;
    wide strongest = strongest_damage(part);
    if (strongest > STATE_MAX || wide_mul(lp->break_cost, strongest) > WIDE_MAX / 8)
        return bound;
    int width = width_of(part->items[lp->break_item].damage, turn);
    int64_t outer = budget_open_slice(budget, turn);
    if (lp->flat_to - lp->flat_from >= MODULAR_FLAT_MIN &&
        method_is_on(search->work, "mana/modular-dp"))
        bound = run_dp(search, part, lp, true, width);
    if (bound < search->incumbent.score && budget_spend(budget, 0))
        bound = wide_max(bound, run_dp(search, part, lp, false, width));
    budget_close_slice(budget, outer);
    return bound;
}
