/* Damage, cost and kills depend only on how often each move is cast; only time depends on the
 * order. So the search lists the vectors of counts that could beat the best plan, and tries to
 * order each. A vector gets a few steps at first. If that leaves it open it joins a queue, and gets
 * four times as many in each later round.
 *
 * A vector is closed only when no order of it beats the best plan, which never gets worse. Once
 * the list has ended, the best that an open vector could do is a bound, and an empty queue a proof.
 *
 * Cost: exponential in the number of moves, and at worst in the number of casts. */
#include "solve/single/decomposition/search.h"

#include "solve/single/decomposition/enumerate_counts.h"
#include "solve/single/decomposition/sequence_dfs.h"

enum { FIRST_STEPS = 100, STEPS_GROWTH = 4 };

struct open_vector {
    struct open_vector *next;
    wide bound; /* on the score of these counts, with any more casts of the last move */
    int counts[];
};

struct counts {
    const struct duel *duel;
    const struct goal *goal;
    struct vectors vectors;
    struct order order;
    int64_t steps;             /* for each vector in this round */
    struct open_vector *trial; /* the listed vector in hand, if `holding` */
    bool holding;
    struct open_vector *queue, **cursor;
    size_t room;     /* bytes left for the queue */
    wide lost_bound; /* of the open vectors that did not fit */
};

static size_t vector_size(const struct duel *duel) {
    return sizeof(struct open_vector) + (size_t)duel->move_count * sizeof(int);
}

struct counts *counts_open(const struct duel *duel, const struct goal *goal, struct work *work) {
    struct counts *counts = ARENA_ZERO(work->scratch, struct counts, 1);
    if (duel->move_count > ORDER_MOVES_MAX)
        return counts;
    *counts = (struct counts){
        .duel = duel,
        .goal = goal,
        .vectors = vectors_new(duel, work, !duel->burst && !goal),
        .order = order_new(duel, work, work->scratch->cap / 4),
        .steps = FIRST_STEPS,
        .trial = arena_take(work->scratch, 1, vector_size(duel)),
        .cursor = &counts->queue,
        .room = work->scratch->cap / 16,
        .lost_bound = duel->burst ? 0 : NO_LIMIT,
    };
    return counts;
}

/* No plan that is worth finding takes longer. */
static wide longest_fight(const struct counts *counts) {
    const struct duel *duel = counts->duel;
    wide ticks = 0;
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        wide casts = counts->goal ? NO_LIMIT : wide_div_up(duel->hp, move->damage);
        ticks = wide_add(ticks, wide_mul(move->cooldown, wide_min(casts, move->uses)));
    }
    return ticks;
}

/* Asks for vectors that beat the best plan. False if they are too large. */
static bool aim(struct counts *counts, const struct best *best) {
    const struct duel *duel = counts->duel;
    if (duel->burst)
        return vectors_aim(&counts->vectors, duel->horizon, best->has_plan ? best->score + 1 : 1);
    wide deadline = best->has_plan ? best->score - 1 : longest_fight(counts);
    return vectors_aim(&counts->vectors, wide_min(deadline, WIDE_MAX / 2), duel->hp);
}

/* Whether the vector would still kill without one of its casts. */
static bool has_idle_cast(const struct duel *duel, const int *vector, wide damage) {
    for (int i = 0; i < duel->move_count; i++)
        if (vector[i] > 0 && damage - duel->moves[i].damage >= duel->hp)
            return true;
    return false;
}

/* Raises the last move's count until the damage beats the best plan, and sets the vector's bound.
 * False if that rules it out. */
static bool complete(struct counts *counts, struct open_vector *vector) {
    const struct duel *duel = counts->duel;
    const struct vectors *vectors = &counts->vectors;
    int last = duel->move_count - 1;
    const struct move *move = &duel->moves[last];
    struct sums others = {0};
    for (int i = 0; i < last; i++)
        others = sums_add(others, &duel->moves[i], vector->counts[i]);
    vectors->work->budget.spent += 30 + 10 * last;
    wide casts = wide_div_up(vectors->need - others.damage, move->damage);
    casts = wide_max(casts, vector->counts[last]);
    if (casts > vectors->caps[last])
        return false;
    vector->counts[last] = (int)casts;
    struct sums sums = sums_add(others, move, (int)casts);
    if (sums.cost > duel->pool || sums.busy > vectors->deadline ||
        (vectors->stop_at_need && has_idle_cast(duel, vector->counts, sums.damage)))
        return false;
    wide ticks = order_bound(&counts->order, vector->counts);
    wide more = vectors->caps[last] - casts;
    if (move->cast > 0)
        more = wide_min(more, wide_div(vectors->deadline - sums.busy, move->cast));
    vector->bound = duel->burst ? sums.damage + more * move->damage : ticks;
    return ticks <= vectors->deadline;
}

/* Takes from a vector every plan that it finds. True if nothing better is left in it. */
static bool close_vector(struct counts *counts, struct open_vector *vector, struct work *work,
                         struct best *best) {
    const struct goal *goal = counts->goal;
    struct order *order = &counts->order;
    while (!best_is_proven(best) && complete(counts, vector)) {
        wide deadline = counts->vectors.deadline;
        enum reply ordered = order_find(order, vector->counts, deadline, counts->steps);
        if (ordered == REPLY_NO)
            return true;
        enum reply met =
            goal ? goal->met(goal->context, vector->counts, deadline, counts->steps) : REPLY_YES;
        if (met == REPLY_NO) {
            vector->counts[counts->duel->move_count - 1]++;
            continue;
        }
        if (ordered == REPLY_OPEN || met == REPLY_OPEN)
            return false;
        if (goal)
            goal->offer(goal->context, order->casts, order->length, best);
        else
            duel_offer_order(counts->duel, work, best, order->casts, order->length);
        if (!best->has_plan || (goal && best->score > deadline))
            return false; /* it could not be timed */
        aim(counts, best);
    }
    return true;
}

static void enqueue(struct counts *counts, const struct open_vector *vector, struct work *work) {
    size_t size = vector_size(counts->duel);
    struct open_vector *copy = size <= counts->room ? arena_try(work->scratch, 1, size) : NULL;
    if (!copy) {
        counts->lost_bound = duel_better(counts->duel, counts->lost_bound, vector->bound);
        return;
    }
    counts->room -= size;
    *counts->cursor = memcpy(copy, vector, size);
    copy->next = NULL;
    counts->cursor = &copy->next;
}

/* Tries each listed vector once. False if it stops before the end. */
static bool first_round(struct counts *counts, struct work *work, struct best *best) {
    size_t size = (size_t)counts->duel->move_count * sizeof(int);
    while (!best_is_proven(best) && (counts->holding || vectors_next(&counts->vectors))) {
        if (!counts->holding)
            memcpy(counts->trial->counts, counts->vectors.counts, size);
        bool closed = close_vector(counts, counts->trial, work, best);
        counts->holding = !closed && !budget_spend(&work->budget, 0);
        if (counts->holding)
            return false;
        if (!closed)
            enqueue(counts, counts->trial, work);
    }
    return !best_is_proven(best) && vectors_ended(&counts->vectors);
}

/* Tries the rest of the queue. False if it stops before the end. */
static bool later_round(struct counts *counts, struct work *work, struct best *best) {
    while (*counts->cursor && !best_is_proven(best)) {
        struct open_vector *vector = *counts->cursor;
        if (close_vector(counts, vector, work, best))
            *counts->cursor = vector->next;
        else if (budget_spend(&work->budget, 0))
            counts->cursor = &vector->next;
        else
            return false;
    }
    return !best_is_proven(best);
}

static void record_bound(const struct counts *counts, struct best *best) {
    const struct duel *duel = counts->duel;
    wide bound = counts->lost_bound;
    if (best->has_plan)
        bound = duel_better(duel, bound, best->score);
    for (const struct open_vector *vector = counts->queue; vector; vector = vector->next)
        bound = duel_better(duel, bound, vector->bound);
    duel_bound(duel, best, bound);
}

bool counts_run(struct counts *counts, struct work *work, struct best *best) {
    if (!counts->duel || plan_casts(&best->plan) > ORDER_CASTS_MAX || !aim(counts, best))
        return false;
    if (!first_round(counts, work, best))
        return !best_is_proven(best);
    while (later_round(counts, work, best)) {
        record_bound(counts, best);
        if (!counts->queue || counts->steps > INT64_MAX / STEPS_GROWTH / 2)
            return false;
        counts->steps *= STEPS_GROWTH;
        counts->cursor = &counts->queue;
    }
    return !best_is_proven(best);
}
