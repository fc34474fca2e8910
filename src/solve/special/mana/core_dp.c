/* Dynamic programming on an expanding core (Pisinger, 1997). A state is a count for every item but
 * the break item, known by its offset (damage minus need) and its reduced cost (core_items.h). Each
 * change, cheapest first, is applied to the whole sorted list, and at each offset the least reduced
 * cost dominates. The break item completes each new state.
 *
 * Reduced costs are never negative, so a state is dropped once its own, with the least that it must
 * still add, cannot beat the incumbent by a whole unit. An empty list is the proof.
 *
 * Where many casts of the break item cost the same, a first, modular run takes offsets modulo its
 * damage, as if it had no end of them (Gomory's group relaxation). That gives a true bound, and
 * nearly always a solution that meets it. A list that grows too long is frozen as a first half, and
 * a second list takes the remaining changes. The two meet in the middle (Horowitz and Sahni), so
 * two short lists do the work of their product.
 *
 * The cost is states times changes. Both follow the size of one hit, not of the HP. */
#include "solve/special/mana/methods.h"

#include "solve/common/arithmetic.h"
#include "solve/special/mana/core_complete.h"

#include <stdlib.h>

enum {
    MODULAR_FLAT_MIN = 4, /* casts at the break cost that make a modular run worth a try */
    TURN_PER_WIDTH = 512, /* the work that a turn should have for each state of the first half */
    TURN_PER_ROOT = 100000,
    WIDTH_MIN = 16,
    WIDTH_MAX = 500000,
    TRAILS_SPARE = 80,
    WORK_PER_STATE = 20,
};

struct core_dp {
    struct completion completion;
    struct work *work;
    struct changes changes;
    struct states list, spare;
    int64_t low, high; /* an offset must rise to `low` or fall to `high` to be completed for free */
    struct trail *free_trails;
    int free_count;
};

/* What one change needs in order to prune, in machine words. */
struct pruning {
    int64_t limit; /* on the reduced cost of a state */
    int64_t least; /* that a later change adds */
    int64_t low, high;
    struct reach reach[2];
    bool modular;
};

/* A limit that does not fit prunes nothing. */
static struct pruning pruning_of(const struct core_dp *dp) {
    const struct completion *completion = &dp->completion;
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
    struct reach reach = pruning->reach[way];
    return distance <= reach.damage && ((wide)distance * reach.rate) >> RATE_BITS <= room;
}

/* Whether further changes could lead from this state to a better solution. */
static inline bool is_promising(const struct pruning *pruning, const struct state *state) {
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
static bool try_changed(struct core_dp *dp, const struct pruning *pruning, struct state *state,
                        const struct change *change) {
    if (state->reduced_cost > STATE_MAX || llabs(state->offset) > STATE_MAX) {
        core_complete_skip(&dp->completion, state->reduced_cost);
        return false;
    }
    *dp->free_trails = (struct trail){state->trail, change};
    state->trail = dp->free_trails;
    core_complete_try(&dp->completion, state);
    bool keeps = is_promising(pruning, state);
    dp->free_trails += keeps;
    dp->free_count -= keeps;
    return keeps;
}

/* Merges the list, changed, with itself into the spare one. Past the modulus an offset wraps
 * around, so the changed states are taken from `turn` on. */
static void merge(struct core_dp *dp, const struct change *change, int64_t shift, int turn) {
    const struct pruning pruning = pruning_of(dp);
    const struct state *states = dp->list.at;
    const struct state *old = states;
    const struct state *end = states + dp->list.length;
    const struct state *from = states + turn;
    struct state *out = dp->spare.at;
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
        *out = (struct state){offset, reduced_cost, from->trail};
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
        dp->free_trails = ARENA_TRY(dp->work->scratch, struct trail, dp->free_count);
    }
    return dp->free_trails && states_reserve(&dp->spare, 2 * length, dp->work->scratch);
}

/* Applies the next change to every state. False if a limit does not allow it. */
static bool apply_next(struct core_dp *dp) {
    const struct completion *completion = &dp->completion;
    struct budget *budget = &dp->work->budget;
    struct states list = dp->list;
    struct change *change = ARENA_TRY(dp->work->scratch, struct change, 1);
    if (!change || !budget_spend(budget, WORK_PER_STATE * (int64_t)list.length))
        return false;
    *change = dp->changes.next;
    assert(change->reduced_cost >= dp->changes.least && dp->changes.least >= 0);
    wide shift = change->casts * completion->part->items[change->item].damage;
    shift = completion->modular ? residue(shift, completion->modulus) : shift;
    if (change->reduced_cost > STATE_MAX || shift > STATE_MAX || shift < -STATE_MAX || !reserve(dp))
        return false;
    changes_advance(&dp->changes, completion->limit, budget);

    int turn = list.length;
    while (completion->modular && turn > 0 &&
           list.at[turn - 1].offset + shift >= completion->modulus)
        turn--;
    merge(dp, change, (int64_t)shift, turn);
    for (int i = 1; i < dp->spare.length && dp->work->audits; i++)
        assert(dp->spare.at[i - 1].offset < dp->spare.at[i].offset);
    dp->list = dp->spare;
    dp->spare = list;
    return true;
}

/* Freezes the list, and starts a new one from no change. A frozen state can then make up any part
 * of the way, so `low` and `high` widen. */
static bool freeze_half(struct core_dp *dp) {
    struct completion *completion = &dp->completion;
    struct states *list = &dp->list;
    if (!residue_index_fill(&completion->half, list, completion->modulus, dp->work))
        return false;
    dp->low -= list->at[list->length - 1].offset;
    dp->high = completion->modular ? completion->modulus : dp->high - list->at[0].offset;
    list->at[0] = (struct state){0};
    list->length = 1;
    return true;
}

static wide run(struct mana_search *search, const struct knapsack *part,
                const struct knapsack_lp *lp, bool modular, int width) {
    struct arena_mark mark = arena_mark(search->work->scratch);
    wide damage = part->items[lp->break_item].damage;
    wide casts = lp->casts[lp->break_item];
    wide above = wide_min((lp->flat_to - casts) * damage, 2 * (wide)STATE_MAX);
    wide below = wide_min((casts - lp->flat_from) * damage, 2 * (wide)STATE_MAX);
    struct state start = {.offset = (int64_t)((modular ? damage : 0) - lp->missing)};
    struct core_dp dp = {
        .completion = core_complete_start(search, part, lp, modular),
        .work = search->work,
        .list = {&start, 1, 1},
        .low = (int64_t)(modular ? damage : -above),
        .high = (int64_t)(modular ? 0 : below),
    };
    struct completion *completion = &dp.completion;
    core_complete_try(completion, &start);
    dp.changes = changes_start(part, lp, modular, completion->limit, search->work);
    while (dp.list.length > 0 && dp.changes.entry <= completion->limit) {
        completion->searched = dp.changes.entry;
        bool is_full = dp.list.length > width && !completion->half.states &&
                       method_is_on(dp.work, "mana/meet-in-the-middle");
        if (!(is_full ? freeze_half(&dp) : apply_next(&dp)))
            core_complete_skip(completion, completion->searched);
    }
    arena_release(search->work->scratch, mark);
    return core_complete_bound(completion);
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
        bound = run(search, part, lp, true, width);
    if (bound < search->incumbent.score && budget_spend(budget, 0))
        bound = wide_max(bound, run(search, part, lp, false, width));
    budget_close_slice(budget, outer);
    return bound;
}
