/* An odometer over the moves, the most efficient first and high counts first, so that good vectors
 * come early. A choice of the first counts is dropped if the later moves cannot make up the damage:
 * neither by filling the time left with the best of them, nor at the exchange rates of rates.h.
 * Both overestimate, so no vector that could do it is lost.
 *
 * Cost: one pass over the later moves for each choice. */
#include "solve/counts/vectors.h"

/* Small enough that no sum of a vector can overflow. */
enum { CAP_MAX = 20000 };

struct vectors vectors_new(const struct duel *duel, struct work *work, bool stop_at_need) {
    return (struct vectors){
        .duel = duel,
        .work = work,
        .stop_at_need = stop_at_need,
        .deadline = -1,
        .caps = ARENA_NEW(work->scratch, int, duel->move_count),
        .profits = ARENA_ZERO(work->scratch, wide, duel->move_count + 1),
        .counts = ARENA_ZERO(work->scratch, int, duel->move_count),
        .sums = ARENA_ZERO(work->scratch, struct sums, duel->move_count),
        .fresh = true,
    };
}

bool vectors_aim(struct vectors *vectors, wide deadline, wide need) {
    const struct duel *duel = vectors->duel;
    if (deadline == vectors->deadline && need == vectors->need)
        return true;
    for (int i = 0; i < duel->move_count; i++) {
        wide cap = move_casts_within(&duel->moves[i], deadline);
        if (vectors->stop_at_need)
            cap = wide_min(cap, wide_div_up(need, duel->moves[i].damage));
        if (cap > CAP_MAX)
            return false;
        vectors->caps[i] = (int)cap;
    }
    vectors->deadline = deadline;
    vectors->need = need;
    if (duel->pool == NO_LIMIT)
        return true;
    vectors->rates = rates_find(duel, vectors->work, vectors->caps, deadline, need);
    for (int i = duel->move_count - 1; i >= 0; i--) {
        wide profit = rates_profit(vectors->rates, &duel->moves[i], vectors->caps[i]);
        vectors->profits[i] = wide_add(vectors->profits[i + 1], profit);
        budget_spend(&vectors->work->budget, 15 * (int64_t)vectors->caps[i]);
    }
    return true;
}

/* Whether the moves from `first` on could make up the damage in the time left. */
static bool time_allows(const struct vectors *vectors, int first, struct sums sums) {
    wide missing = vectors->need - sums.damage;
    wide spare = vectors->deadline - sums.busy;
    for (int i = first; i < vectors->duel->move_count && missing > 0; i++) {
        const struct move *move = &vectors->duel->moves[i];
        if (move->cast * vectors->caps[i] > spare)
            return wide_mul(spare, move->damage) >= wide_mul(missing, move->cast);
        missing -= move->damage * vectors->caps[i];
        spare -= move->cast * vectors->caps[i];
    }
    return missing <= 0;
}

/* The same, with the time and the mana left. */
static bool pool_allows(const struct vectors *vectors, int first, struct sums sums) {
    if (vectors->duel->pool == NO_LIMIT)
        return true;
    if (sums.cost > vectors->duel->pool)
        return false;
    struct rates rates = vectors->rates;
    wide funds = wide_add(wide_mul(rates.tick, vectors->deadline - sums.busy),
                          wide_mul(rates.mana, vectors->duel->pool - sums.cost));
    return wide_add(funds, vectors->profits[first]) >=
           wide_mul(rates.damage, vectors->need - sums.damage);
}

/* The highest count worth trying at a level, or -1 if the earlier counts miss the deadline. */
static int highest_count(const struct vectors *vectors, int level) {
    const struct move *move = &vectors->duel->moves[level];
    struct sums sums = vectors->sums[level];
    wide count = vectors->caps[level];
    if (sums.busy > vectors->deadline)
        return -1;
    if (move->cast * count > vectors->deadline - sums.busy)
        count = wide_div(vectors->deadline - sums.busy, move->cast);
    if (vectors->stop_at_need && move->damage * count > vectors->need - sums.damage)
        count = wide_min(count, wide_div_up(vectors->need - sums.damage, move->damage));
    return (int)count;
}

bool vectors_next(struct vectors *vectors) {
    int last = vectors->duel->move_count - 1;
    while (vectors->level >= 0) {
        int level = vectors->level;
        if (level == last) {
            vectors->level--;
            vectors->fresh = false;
            return true;
        }
        if (!budget_spend(&vectors->work->budget, 60 + 5 * (last - level)))
            return false;
        int count = highest_count(vectors, level);
        if (!vectors->fresh && vectors->counts[level] <= count)
            count = vectors->counts[level] - 1;
        vectors->counts[level] = count;
        vectors->fresh = false;
        if (count >= 0)
            vectors->sums[level + 1] =
                sums_add(vectors->sums[level], &vectors->duel->moves[level], count);
        /* Fewer casts of this move, the best of those left, would make no better use of the time.
         */
        if (count < 0 || !time_allows(vectors, level + 1, vectors->sums[level + 1])) {
            vectors->level--;
        } else if (pool_allows(vectors, level + 1, vectors->sums[level + 1])) {
            vectors->level++;
            vectors->fresh = true;
        }
    }
    return false;
}
