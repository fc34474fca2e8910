/* Dynamic programming outward from the relaxed mix. A state is a mix of all items but the pivot's,
 * known by its offset (damage minus need) and its loss (see changes.h). Each change, cheapest
 * first, is applied to the whole sorted list, and only the least loss per offset stays. The pivot's
 * item completes each new state by one division.
 *
 * Losses are never negative, so a state is dropped once its loss, with the least that it must still
 * add, cannot beat the best mix by a whole unit. An empty list is the proof.
 *
 * Where many casts of the pivot's item cost the same, a first run wraps offsets around its damage,
 * as if it had no end of them. That gives a true bound, and nearly always a mix that meets it.
 *
 * The cost is states times changes. Both follow the size of one hit, not of the HP. */
#include "solve/mana/offsets.h"

#include "solve/mana/arithmetic.h"
#include "solve/mana/changes.h"

/* The largest offset or loss of a state, so that sums of two fit 64 bits. */
#define STATE_MAX (INT64_C(1) << 61)

enum {
    WRAP_FLAT_MIN = 4, /* casts at the pivot's price that make a wrapped run worth a try */
    LIST_FIRST = 80,
    LIST_GROWTH = 8,
    LIST_LARGEST = 2621440,
    WORK_PER_STATE = 16,
};

/* The changes that led to a state, last first. */
struct trail {
    const struct trail *before;
    const struct change *change;
};

struct state {
    int64_t offset, loss;
    const struct trail *trail;
};

struct list {
    struct state *states; /* by rising offset */
    int length, capacity;
};

struct search {
    struct hunt *hunt;
    const struct shop *part;
    const struct relaxed *relaxed;
    const struct item *pivot;
    bool wraps;
    wide skipped;      /* the least loss of a mix that may have been passed over */
    wide limit;        /* the greatest loss that is still of interest */
    int64_t overkill;  /* the most that a better mix can have */
    int64_t low, high; /* going up to `low` or down to `high`, an offset completes without loss */
    wide *casts;       /* room for one mix */
    struct changes changes;
    struct list list, spare;
    struct trail *free_trails;
    int free_count;
};

static void set_limit(struct search *search) {
    const struct relaxed *relaxed = search->relaxed;
    wide cost = search->hunt->cost;
    wide room = wide_mul(cost - 1 - relaxed->cost, search->pivot->damage);
    search->limit = search->skipped - 1;
    if (cost != NO_LIMIT && room != WIDE_MAX)
        search->limit = wide_min(search->limit, room - relaxed->price * relaxed->missing);
    if (search->limit >= 0)
        search->overkill =
            (int64_t)wide_min(relaxed_overkill(search->part, relaxed, cost), STATE_MAX);
}

/* Gives up on mixes with this loss or more. */
static void skip_from(struct search *search, wide loss) {
    if (loss <= search->limit) {
        search->skipped = loss;
        set_limit(search);
    }
}

/* The casts of the pivot's item that complete a mix at this offset, or -1 if no count does. */
static wide completion(const struct search *search, wide offset) {
    const struct item *pivot = search->pivot;
    wide without = offset - search->relaxed->casts[search->relaxed->pivot] * pivot->damage;
    wide casts = wide_div_up(-without, pivot->damage);
    return casts <= pivot->uses && without + casts * pivot->damage <= search->overkill ? casts : -1;
}

static void offer(struct search *search, const struct trail *trail) {
    const struct shop *part = search->part;
    budget_spend(&search->hunt->work->budget, 50 + part->count);
    memcpy(search->casts, search->relaxed->casts, (size_t)part->count * sizeof *search->casts);
    wide offset = -search->relaxed->missing;
    for (; trail; trail = trail->before) {
        search->casts[trail->change->item] += trail->change->casts;
        offset += trail->change->casts * part->items[trail->change->item].damage;
    }
    search->casts[search->relaxed->pivot] = completion(search, offset);
    if (search->casts[search->relaxed->pivot] >= 0) {
        hunt_offer(search->hunt, part, search->casts);
        set_limit(search);
    }
}

/* The loss of completing a state with the pivot's item, but for overkill; NO_LIMIT if it cannot. */
static wide completion_loss(const struct search *search, wide offset) {
    budget_spend(&search->hunt->work->budget, 30);
    wide casts = completion(search, offset);
    if (casts < 0)
        return NO_LIMIT;
    struct price price = search->pivot->price;
    wide before = search->relaxed->casts[search->relaxed->pivot];
    wide extra = price_total(price, casts) - price_total(price, before);
    extra = wide_add(extra, wide_mul(before - casts, search->relaxed->price));
    return wide_min(wide_mul(extra, search->pivot->damage), NO_LIMIT / 2);
}

/* Offers the mix that completes a new state, if it can be better than the best. */
static void complete(struct search *search, struct state state) {
    int64_t overkill = state.offset;
    if (!search->wraps) {
        overkill %= (int64_t)search->pivot->damage;
        overkill += overkill < 0 ? (int64_t)search->pivot->damage : 0;
    }
    if (overkill > search->overkill)
        return;
    wide loss = state.loss + search->relaxed->price * overkill;
    if (!search->wraps && loss <= search->limit)
        loss = wide_add(loss, completion_loss(search, state.offset));
    if (loss > search->limit)
        return;
    offer(search, state.trail);
    if (search->wraps)
        skip_from(search, loss); /* still within the limit only if the flat casts ran out */
}

/* Whether the changes to come can move an offset so far with a loss of at most `room`. */
static bool can_move(const struct search *search, enum direction way, int64_t distance, wide room) {
    const struct reach *reach = &search->changes.reach[way];
    return distance <= reach->damage && ((wide)distance * reach->rate) >> RATE_BITS <= room;
}

/* Whether further changes could lead from this state to a better mix. */
static inline bool has_future(const struct search *search, struct state state) {
    wide room = search->limit - state.loss;
    if (room < search->changes.next.loss)
        return false;
    int64_t under = search->low - state.offset;
    int64_t over = state.offset - search->high - search->overkill;
    if (search->wraps)
        return over <= 0 ||
               (can_move(search, FEWER, over, room) && can_move(search, MORE, under, room));
    return under > 0 ? can_move(search, MORE, under, room) : can_move(search, FEWER, over, room);
}

/* Makes room for what one change can add to the list. */
static bool reserve(struct search *search) {
    struct arena *scratch = search->hunt->work->scratch;
    int length = search->list.length;
    struct list *spare = &search->spare;
    if (spare->capacity < 2 * length) {
        int capacity = LIST_FIRST;
        while (capacity < 2 * length)
            capacity *= LIST_GROWTH;
        if (capacity > LIST_LARGEST)
            return false;
        *spare = (struct list){ARENA_TRY(scratch, struct state, capacity), 0, capacity};
    }
    if (search->free_count < length) {
        search->free_count = length + (length < LIST_FIRST ? LIST_FIRST : length);
        search->free_trails = ARENA_TRY(scratch, struct trail, search->free_count);
    }
    return spare->states && search->free_trails;
}

/* Adds a state that `change` has just made to the spare list, if it has a future. */
static void add_changed(struct search *search, struct state state, const struct change *change) {
    if (state.loss > STATE_MAX || state.offset > STATE_MAX || state.offset < -STATE_MAX) {
        skip_from(search, state.loss);
        return;
    }
    *search->free_trails = (struct trail){state.trail, change};
    state.trail = search->free_trails;
    complete(search, state);
    if (has_future(search, state)) {
        search->spare.states[search->spare.length++] = state;
        search->free_trails++;
        search->free_count--;
    }
}

static void add_unchanged(struct search *search, struct state state) {
    if (has_future(search, state))
        search->spare.states[search->spare.length++] = state;
}

/* Merges the states from `first` to before `end`, changed, with the unchanged ones from `old` on.
 * Returns the first of those that it did not reach. */
static int merge(struct search *search, const struct change *change, int64_t shift, int first,
                 int end, int old) {
    const struct state *states = search->list.states;
    int length = search->list.length;
    for (int i = first; i < end; i++) {
        struct state state = {states[i].offset + shift, states[i].loss + (int64_t)change->loss,
                              states[i].trail};
        if (state.loss > search->limit)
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

/* Applies the next change to every state. False if a limit does not allow it. */
static bool apply_next(struct search *search) {
    struct work *work = search->hunt->work;
    struct list list = search->list;
    int64_t modulus = (int64_t)search->pivot->damage;
    struct change *change = ARENA_TRY(work->scratch, struct change, 1);
    if (!change || !budget_spend(&work->budget, WORK_PER_STATE * (int64_t)list.length))
        return false;
    *change = search->changes.next;
    wide shift = change->casts * search->part->items[change->item].damage;
    shift = search->wraps ? residue(shift, modulus) : shift;
    if (change->loss > STATE_MAX || shift > STATE_MAX || shift < -STATE_MAX || !reserve(search))
        return false;
    changes_advance(&search->changes, search->limit, &work->budget);

    int straight = list.length; /* the states from here on wrap around, and so come first */
    while (search->wraps && straight > 0 && list.states[straight - 1].offset + shift >= modulus)
        straight--;
    search->spare.length = 0;
    int old = merge(search, change, (int64_t)shift - modulus, straight, list.length, 0);
    old = merge(search, change, (int64_t)shift, 0, straight, old);
    while (old < list.length)
        add_unchanged(search, list.states[old++]);
    search->list = search->spare;
    search->spare = list;
    return true;
}

static wide run(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                bool wraps) {
    struct arena *scratch = hunt->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    const struct item *pivot = &part->items[relaxed->pivot];
    struct state start = {.offset = (int64_t)((wraps ? pivot->damage : 0) - relaxed->missing)};
    struct search search = {hunt,
                            part,
                            relaxed,
                            pivot,
                            wraps,
                            .skipped = NO_LIMIT,
                            .casts = ARENA_NEW(scratch, wide, part->count),
                            .list = {&start, 1, 1}};
    wide casts = relaxed->casts[relaxed->pivot];
    wide above = wide_min((relaxed->flat_to - casts) * pivot->damage, STATE_MAX);
    wide below = wide_min((casts - relaxed->flat_from) * pivot->damage, STATE_MAX);
    search.low = (int64_t)(wraps ? pivot->damage : -above);
    search.high = wraps ? 0 : (int64_t)below;
    set_limit(&search);
    complete(&search, start);
    search.changes = changes_start(part, relaxed, wraps, search.limit, hunt->work);
    while (search.list.length > 0 && search.changes.next.loss <= search.limit)
        if (!apply_next(&search))
            skip_from(&search, wide_min(search.changes.next.loss, STATE_MAX));
    arena_release(scratch, mark);
    if (search.skipped == NO_LIMIT)
        return NO_LIMIT;
    wide extra = wide_div_up(relaxed->price * relaxed->missing + search.skipped, pivot->damage);
    return relaxed->cost + extra;
}

wide offsets_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed) {
    wide bound = relaxed->bound;
    wide strongest = shop_strongest(part);
    if (strongest > STATE_MAX || wide_mul(relaxed->price, strongest) > WIDE_MAX / 8)
        return bound;
    if (relaxed->flat_to - relaxed->flat_from >= WRAP_FLAT_MIN)
        bound = run(hunt, part, relaxed, true);
    if (bound < hunt->cost && budget_spend(&hunt->work->budget, 0))
        bound = wide_max(bound, run(hunt, part, relaxed, false));
    return bound;
}
