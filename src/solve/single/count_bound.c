/* Within a given time, a move's cooldown lets it be cast only so often, and all casts together
 * must fit. Filling the time with the moves that deal most per tick, the last one in part, is the
 * best answer to those two rules alone, so no real plan beats it.
 *
 * Cost: one pass over the moves for a time, and a bisection for the least time that kills. */
#include "solve/single/count_bound.h"

wide bound_damage_within(const struct duel *duel, wide ticks) {
    wide damage = 0;
    wide spare = ticks;
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        wide casts = move_casts_within(move, ticks);
        if (casts * move->cast > spare) {
            casts = wide_div(spare, move->cast);
            wide part = wide_mul(spare - casts * move->cast, move->damage);
            part = part == WIDE_MAX ? move->damage : wide_div(part, move->cast);
            return wide_add(damage, wide_add(wide_mul(casts, move->damage), part));
        }
        damage = wide_add(damage, wide_mul(casts, move->damage));
        spare -= casts * move->cast;
    }
    return damage;
}

static wide damage_of_uses(const struct duel *duel) {
    wide damage = 0;
    for (int i = 0; i < duel->move_count && damage < duel->hp; i++)
        damage = wide_add(damage, wide_mul(duel->moves[i].uses, duel->moves[i].damage));
    return damage;
}

wide bound_score(const struct duel *duel) {
    if (duel->burst)
        return bound_damage_within(duel, duel->horizon);
    if (damage_of_uses(duel) < duel->hp)
        return NO_LIMIT;
    wide too_few = -1;
    wide enough = 1;
    for (; bound_damage_within(duel, enough) < duel->hp; enough *= 2) {
        if (enough > DECIMAL_TOTAL_MAX)
            return enough;
        too_few = enough;
    }
    while (enough - too_few > 1) {
        wide middle = too_few + (enough - too_few) / 2;
        *(bound_damage_within(duel, middle) < duel->hp ? &too_few : &enough) = middle;
    }
    return enough;
}
