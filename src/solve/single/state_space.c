#include "solve/single/state_space.h"

static bool needs_tally(const struct duel *duel, const struct move *move, wide ticks) {
    if (move->price.step > 0 || move->uses == NO_LIMIT)
        return move->price.step > 0;
    bool pool_stops_it = move->price.first > 0 && move->uses >= duel->pool / move->price.first;
    return !pool_stops_it && move->uses <= wide_div(ticks, move->cooldown);
}

bool kit_open(struct kit *kit, const struct duel *duel, wide ticks) {
    bool has_pool = duel->pool != NO_LIMIT;
    if (duel->move_count > KIT_MOVES_MAX || (has_pool && duel->pool > KIT_AMOUNT_MAX))
        return false;
    kit->duel = duel;
    kit->count = kit->width = duel->move_count;
    kit->pool = has_pool ? (int64_t)duel->pool : 0;
    wide never = wide_add(ticks, 1);
    for (int i = 0; i < kit->count; i++) {
        const struct move *move = &duel->moves[i];
        wide damage = wide_min(move->damage, duel->hp);
        wide cooldown = wide_min(move->cooldown, never);
        if (damage > KIT_AMOUNT_MAX || cooldown > KIT_TICKS_MAX)
            return false;
        kit->moves[i] = (struct kit_move){.damage = (int64_t)damage,
                                          .cast = (int64_t)wide_min(move->cast, never),
                                          .cooldown = (int64_t)cooldown,
                                          .uses = (int64_t)wide_min(move->uses, INT64_MAX),
                                          .price = (int64_t)move->price.first,
                                          .free = price_next(move->price, 1) == 0};
        if (needs_tally(duel, move, ticks))
            kit->moves[i].tally = kit->width++;
    }
    kit->spent = has_pool ? kit->width++ : 0;
    return true;
}

static wide next_price(const struct kit *kit, const int64_t *stance, int move) {
    int tally = kit->moves[move].tally;
    return tally ? price_next(kit->duel->moves[move].price, stance[tally]) : kit->moves[move].price;
}

static bool can_cast(const struct kit *kit, const int64_t *stance, int move) {
    const struct kit_move *own = &kit->moves[move];
    if (own->tally && stance[own->tally] >= own->uses)
        return false;
    return own->free || next_price(kit, stance, move) <= kit->pool - stance[kit->spent];
}

/* If a free move can end before another starts, casting it first delays nothing: its next cast is
 * only brought forward, or one is added. A move with a price might leave too little for later. */
uint64_t kit_options(const struct kit *kit, const int64_t *stance) {
    uint64_t options = 0;
    int64_t first_end = INT64_MAX;
    for (int i = 0; i < kit->count; i++) {
        int64_t end = stance[i] + kit->moves[i].cast;
        if (end < first_end && kit->moves[i].free && can_cast(kit, stance, i)) {
            first_end = end;
            options = UINT64_C(1) << i;
        }
    }
    for (int i = 0; i < kit->count; i++)
        if (stance[i] < first_end && can_cast(kit, stance, i))
            options |= UINT64_C(1) << i;
    return options;
}

int64_t kit_cast(const struct kit *kit, const int64_t *stance, int move, int64_t *next) {
    const struct kit_move *own = &kit->moves[move];
    int64_t ticks = stance[move] + own->cast;
    for (int i = 0; i < kit->count; i++)
        next[i] = stance[i] > ticks ? stance[i] - ticks : 0;
    next[move] = own->cooldown - own->cast;
    for (int i = kit->count; i < kit->width; i++)
        next[i] = stance[i];
    if (own->tally)
        next[own->tally]++;
    if (!own->free)
        next[kit->spent] += (int64_t)next_price(kit, stance, move);
    return ticks;
}
