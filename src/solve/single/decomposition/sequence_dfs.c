/* A depth-first search that places one cast at a time, as early as it can start.
 *
 * Four rules prune it, and none loses an order that meets the deadline:
 * - A move needs its own chain of cooldowns. A cast of another move that is longer than the pause
 *   in that chain stretches it by the difference, wherever it is put.
 * - The last casts of all moves cannot all come at the very end.
 * - Waiting can pay, but never for so long that another cast would fit in first.
 * - A state fails if one with the same casts left, and at least as much time for each move, did.
 *   That holds whatever the deadline and the counts were, so all attempts share the memory.
 *
 * Cost: moves x moves a step; at worst, exponentially many steps. */
#include "solve/single/decomposition/sequence_dfs.h"

struct order order_new(const struct duel *duel, struct work *work, size_t room) {
    int moves = duel->move_count;
    struct order order = {
        .duel = duel,
        .work = work,
        .failures = memo_new(work, (size_t)moves * sizeof(int), moves, room),
        .delays = ARENA_NEW(work->scratch, wide, (moves * moves)),
        .left = ARENA_NEW(work->scratch, int, moves),
        .needs = ARENA_NEW(work->scratch, wide, moves),
        .casts = ARENA_NEW(work->scratch, int, ORDER_CASTS_MAX),
    };
    for (int j = 0; j < moves; j++)
        for (int i = 0; i < moves; i++) {
            wide pause = duel->moves[i].cooldown - duel->moves[i].cast;
            order.delays[j * moves + i] =
                i == j ? duel->moves[i].cooldown : wide_max(0, duel->moves[j].cast - pause);
        }
    return order;
}

/* Adds the delays of `casts` casts of a move to what every move needs. */
static inline void add_needs(struct order *order, int move, int casts) {
    int moves = order->duel->move_count;
    const wide *delays = order->delays + (size_t)move * (size_t)moves;
    for (int i = 0; i < moves; i++)
        order->needs[i] += delays[i] * casts;
}

/* The time spent casting. It sets `needs` on the way. */
static wide take_counts(struct order *order, const int *counts) {
    const struct duel *duel = order->duel;
    wide busy = 0;
    for (int i = 0; i < duel->move_count; i++)
        order->needs[i] = duel->moves[i].cast - duel->moves[i].cooldown;
    for (int i = 0; i < duel->move_count; i++) {
        if (counts[i] > 0)
            add_needs(order, i, counts[i]);
        busy += duel->moves[i].cast * counts[i];
    }
    order->work->budget.spent += 2 * (int64_t)duel->move_count * duel->move_count;
    return busy;
}

/* When the last casts of all moves can be over. Each waits for its own chain, and they go one by
 * one, at best in the order in which they can start. With no `spare`, all moves are ready at 0. */
static wide last_casts_ticks(const struct order *order, const int *counts, const wide *spare) {
    wide starts[ORDER_MOVES_MAX];
    int queue[ORDER_MOVES_MAX];
    int length = 0;
    for (int i = 0; i < order->duel->move_count; i++) {
        if (counts[i] == 0)
            continue;
        starts[i] = (spare ? order->deadline - spare[i] : 0) +
                    order->duel->moves[i].cooldown * (counts[i] - 1);
        int at = length++;
        for (; at > 0 && starts[queue[at - 1]] > starts[i]; at--)
            queue[at] = queue[at - 1];
        queue[at] = i;
    }
    wide end = 0;
    for (int at = 0; at < length; at++)
        end = wide_max(end, starts[queue[at]]) + order->duel->moves[queue[at]].cast;
    order->work->budget.spent += 10 * (int64_t)length;
    return end;
}

wide order_bound(struct order *order, const int *counts) {
    wide bound = take_counts(order, counts);
    for (int i = 0; i < order->duel->move_count; i++)
        if (counts[i] > 0)
            bound = wide_max(bound, order->needs[i]);
    return wide_max(bound, last_casts_ticks(order, counts, NULL));
}

/* Whether to try move a before move b: the earlier start first, then the less slack. */
static bool sooner(const struct order *order, const wide *spare, int a, int b) {
    if (spare[a] != spare[b])
        return spare[a] > spare[b];
    return order->needs[a] > order->needs[b];
}

/* The set of moves that may go next: the one that can end first, and all that can start before. */
static uint64_t candidates(const struct order *order, const wide *spare) {
    const struct move *moves = order->duel->moves;
    uint64_t set = 0;
    wide after_first = -1;
    for (int i = 0; i < order->duel->move_count; i++)
        if (order->left[i] > 0 && spare[i] - moves[i].cast > after_first) {
            after_first = spare[i] - moves[i].cast;
            set = UINT64_C(1) << i;
        }
    for (int i = 0; i < order->duel->move_count; i++)
        if (order->left[i] > 0 && spare[i] > after_first)
            set |= UINT64_C(1) << i;
    return set;
}

static int take_soonest(const struct order *order, const wide *spare, uint64_t *set) {
    int pick = __builtin_ctzll(*set);
    for (uint64_t rest = *set & (*set - 1); rest != 0; rest &= rest - 1)
        if (sooner(order, spare, __builtin_ctzll(rest), pick))
            pick = __builtin_ctzll(rest);
    *set &= ~(UINT64_C(1) << pick);
    return pick;
}

/* Fills in `next`, the spare times after a cast of `move`. False if they are too short. */
static bool still_fits(const struct order *order, const wide *spare, int move, wide busy,
                       wide *next) {
    const struct duel *duel = order->duel;
    const wide *delays = order->delays + (size_t)move * (size_t)duel->move_count;
    wide after = spare[move] - duel->moves[move].cast;
    if (after < busy)
        return false;
    for (int i = 0; i < duel->move_count; i++) {
        next[i] = 0;
        if (order->left[i] == 0)
            continue;
        next[i] = i == move ? spare[i] - delays[i] : wide_min(spare[i], after);
        if (next[i] < order->needs[i] - delays[i])
            return false;
    }
    return true;
}

/* Places the casts from number `depth` on, which take `busy` ticks of casting. */
static enum reply place(struct order *order, int depth, wide busy) {
    if (depth == order->length)
        return REPLY_YES;
    int moves = order->duel->move_count;
    wide *spare = order->spare + (size_t)depth * (size_t)moves;
    if (last_casts_ticks(order, order->left, spare) > order->deadline ||
        memo_rules_out(&order->failures, order->left, spare))
        return REPLY_NO;
    if (--order->steps < 0)
        return REPLY_OPEN;
    for (uint64_t set = candidates(order, spare); set != 0;) {
        if (!budget_spend(&order->work->budget, 20 + 8 * moves))
            return REPLY_OPEN;
        int move = take_soonest(order, spare, &set);
        wide rest = busy - order->duel->moves[move].cast;
        order->left[move]--;
        if (still_fits(order, spare, move, rest, spare + moves)) {
            order->casts[depth] = move;
            add_needs(order, move, -1);
            enum reply reply = place(order, depth + 1, rest);
            if (reply != REPLY_NO)
                return reply;
            add_needs(order, move, 1);
        }
        order->left[move]++;
    }
    memo_add(&order->failures, order->left, spare);
    return REPLY_NO;
}

enum reply order_find(struct order *order, const int *counts, wide deadline, int64_t steps) {
    int moves = order->duel->move_count;
    order->length = 0;
    for (int i = 0; i < moves; i++)
        order->length += counts[i];
    if (order->length > ORDER_CASTS_MAX)
        return REPLY_OPEN;
    if (order->length >= order->spare_rows) {
        order->spare_rows = 2 * order->length + 1;
        order->spare = ARENA_NEW(order->work->scratch, wide, (order->spare_rows * moves));
    }
    for (int i = 0; i < moves; i++) {
        order->left[i] = counts[i];
        order->spare[i] = counts[i] > 0 ? deadline : 0;
    }
    order->deadline = deadline;
    order->steps = steps + order->length;
    return place(order, 0, take_counts(order, counts));
}
