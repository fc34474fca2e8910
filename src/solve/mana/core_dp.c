/* Dynamic programming outward from the relaxed mix. A state is a mix of all items but the pivot's,
 * known by its offset (damage minus need) and its loss (see changes.h). Each change, cheapest
 * first, is applied to the whole sorted list, and only the least loss per offset stays. The pivot's
 * item finishes each new state.
 *
 * Losses are never negative, so a state is dropped once its loss, with the least that it must still
 * add, cannot beat the best mix by a whole unit. An empty list is the proof.
 *
 * Where many casts of the pivot's item cost the same, a first run wraps offsets around its damage,
 * as if it had no end of them. That gives a true bound, and nearly always a mix that meets it.
 * A list that grows too long is shelved, and a second one takes the remaining changes. Its states
 * are finished in pairs with the shelved ones, so two short lists do the work of their product.
 *
 * The cost is states times changes. Both follow the size of one hit, not of the HP. */
#include "solve/mana/core_dp.h"

#include "solve/common/arithmetic.h"
#include "solve/mana/core_complete.h"

enum {
    WRAP_FLAT_MIN = 4,    /* casts at the pivot's price that make a wrapped run worth a try */
    TURN_PER_WIDTH = 512, /* the work that a turn should have for each state on the shelf */
    WIDTH_MAX = 500000,
    TRAILS_SPARE = 80,
    WORK_PER_STATE = 20,
};

struct search {
    struct finisher finisher;
    struct work *work;
    struct changes changes;
    struct states list, spare;
    int64_t low, high; /* an offset must rise to `low` or fall to `high` to finish without loss */
    struct trail *free_trails;
    int free_count;
};

/* Whether the changes to come can move an offset so far with a loss of at most `room`. */
static bool can_move(const struct search *search, enum direction way, int64_t distance, wide room) {
    const struct reach *reach = &search->changes.reach[way];
    return distance <= reach->damage && ((wide)distance * reach->rate) >> RATE_BITS <= room;
}

/* Whether further changes could lead from this state to a better mix. */
static inline bool has_future(const struct search *search, struct state state) {
    wide room = search->finisher.limit - state.loss;
    if (room < search->changes.least)
        return false;
    int64_t under = search->low - state.offset;
    int64_t over = state.offset - search->high - search->finisher.overkill;
    if (search->finisher.wraps)
        return over <= 0 ||
               (can_move(search, FEWER, over, room) && can_move(search, MORE, under, room));
    return under > 0 ? can_move(search, MORE, under, room) : can_move(search, FEWER, over, room);
}

/* Adds a state that `change` has just made to the spare list, if it has a future. */
static void add_changed(struct search *search, struct state state, const struct change *change) {
    if (state.loss > STATE_MAX || state.offset > STATE_MAX || state.offset < -STATE_MAX) {
        finisher_skip(&search->finisher, state.loss);
        return;
    }
    *search->free_trails = (struct trail){state.trail, change};
    state.trail = search->free_trails;
    finisher_try(&search->finisher, state);
    if (has_future(search, state)) {
        search->spare.at[search->spare.length++] = state;
        search->free_trails++;
        search->free_count--;
    }
}

static void add_unchanged(struct search *search, struct state state) {
    if (has_future(search, state))
        search->spare.at[search->spare.length++] = state;
}

/* Merges the states from `first` to before `end`, changed, with the unchanged ones from `old` on.
 * Returns the first of those that it did not reach. */
static int merge(struct search *search, const struct change *change, int64_t shift, int first,
                 int end, int old) {
    const struct state *states = search->list.at;
    int length = search->list.length;
    for (int i = first; i < end; i++) {
        struct state state = {states[i].offset + shift, states[i].loss + (int64_t)change->loss,
                              states[i].trail};
        if (state.loss > search->finisher.limit)
            continue;
        while (old < length && states[old].offset < state.offset)
            add_unchanged(search, states[old++]);
        if (old < length && states[old].offset == state.offset) {
            if (states[old].loss <= state.loss)
                continue;
            old++;
        }
        add_changed(search, state, change);
    }
    return old;
}

/* Makes room for what one change can add to the list. */
static bool reserve(struct search *search) {
    int length = search->list.length;
    if (search->free_count < length) {
        search->free_count = length + length / 2 + TRAILS_SPARE;
        search->free_trails = ARENA_TRY(search->work->scratch, struct trail, search->free_count);
    }
    return search->free_trails && states_reserve(&search->spare, 2 * length, search->work->scratch);
}

/* Applies the next change to every state. False if a limit does not allow it. */
static bool apply_next(struct search *search) {
    const struct finisher *finisher = &search->finisher;
    struct budget *budget = &search->work->budget;
    struct states list = search->list;
    struct change *change = ARENA_TRY(search->work->scratch, struct change, 1);
    if (!change || !budget_spend(budget, WORK_PER_STATE * (int64_t)list.length))
        return false;
    *change = search->changes.next;
    wide shift = change->casts * finisher->part->items[change->item].damage;
    shift = finisher->wraps ? residue(shift, finisher->modulus) : shift;
    if (change->loss > STATE_MAX || shift > STATE_MAX || shift < -STATE_MAX || !reserve(search))
        return false;
    changes_advance(&search->changes, finisher->limit, budget);

    int turn = list.length; /* the states from here on wrap around, and so come first */
    while (finisher->wraps && turn > 0 && list.at[turn - 1].offset + shift >= finisher->modulus)
        turn--;
    int old = merge(search, change, (int64_t)shift - finisher->modulus, turn, list.length, 0);
    old = merge(search, change, (int64_t)shift, 0, turn, old);
    while (old < list.length)
        add_unchanged(search, list.at[old++]);
    search->list = search->spare;
    search->spare = list;
    return true;
}

/* Shelves the list, and starts a new one from no change. A shelved state can then make up any part
 * of the way, so `low` and `high` widen. */
static bool shelve(struct search *search) {
    struct finisher *finisher = &search->finisher;
    struct states *list = &search->list;
    if (!shelf_fill(&finisher->shelf, list, finisher->modulus, search->work))
        return false;
    search->low -= list->at[list->length - 1].offset;
    search->high = finisher->wraps ? finisher->modulus : search->high - list->at[0].offset;
    list->at[0] = (struct state){0};
    list->length = 1;
    return true;
}

static wide run(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                bool wraps, int width) {
    struct arena_mark mark = arena_mark(hunt->work->scratch);
    wide damage = part->items[relaxed->pivot].damage;
    wide casts = relaxed->casts[relaxed->pivot];
    wide above = wide_min((relaxed->flat_to - casts) * damage, 2 * (wide)STATE_MAX);
    wide below = wide_min((casts - relaxed->flat_from) * damage, 2 * (wide)STATE_MAX);
    struct state start = {.offset = (int64_t)((wraps ? damage : 0) - relaxed->missing)};
    struct search search = {
        .finisher = finisher_start(hunt, part, relaxed, wraps),
        .work = hunt->work,
        .list = {&start, 1, 1},
        .low = (int64_t)(wraps ? damage : -above),
        .high = (int64_t)(wraps ? 0 : below),
    };
    struct finisher *finisher = &search.finisher;
    finisher_try(finisher, start);
    search.changes = changes_start(part, relaxed, wraps, finisher->limit, hunt->work);
    while (search.list.length > 0 && search.changes.entry <= finisher->limit) {
        finisher->searched = search.changes.entry;
        bool is_full = search.list.length > width && !finisher->shelf.states;
        if (!(is_full ? shelve(&search) : apply_next(&search)))
            finisher_skip(finisher, finisher->searched);
    }
    arena_release(hunt->work->scratch, mark);
    return finisher_bound(finisher);
}

wide offsets_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                    int64_t turn) {
    struct budget *budget = &hunt->work->budget;
    wide bound = relaxed->bound;
    wide strongest = shop_strongest(part);
    if (strongest > STATE_MAX || wide_mul(relaxed->price, strongest) > WIDE_MAX / 8)
        return bound;
    int width = (int)wide_min(turn / TURN_PER_WIDTH, WIDTH_MAX);
    int64_t outer = budget_open_slice(budget, turn);
    if (relaxed->flat_to - relaxed->flat_from >= WRAP_FLAT_MIN)
        bound = run(hunt, part, relaxed, true, width);
    if (bound < hunt->cost && budget_spend(budget, 0))
        bound = wide_max(bound, run(hunt, part, relaxed, false, width));
    budget_close_slice(budget, outer);
    return bound;
}
