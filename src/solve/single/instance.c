#include "solve/single/instance.h"

#include <stdlib.h>

/* Up to here, an insertion sort is quicker than qsort. */
enum { SHORT_LIST = 16 };

/* The sign of a/b - c/d, for a, c > 0 and b, d >= 0, with no product that could overflow. */
static int compare_fractions(wide a, wide b, wide c, wide d) {
    wide left = wide_mul(a, d);
    wide right = wide_mul(c, b);
    if (left != WIDE_MAX || right != WIDE_MAX)
        return (left > right) - (left < right);
    if (a / b != c / d)
        return a / b > c / d ? 1 : -1;
    return compare_fractions(d, c % d, b, a % b);
}

static int by_damage_per_tick(const void *first, const void *second) {
    const struct move *a = first;
    const struct move *b = second;
    int order = compare_fractions(b->damage, b->cast, a->damage, a->cast);
    return order != 0 ? order : a->skill - b->skill;
}

static void sort_moves(struct move *moves, int count) {
    if (count > SHORT_LIST) {
        qsort(moves, (size_t)count, sizeof *moves, by_damage_per_tick);
        return;
    }
    for (int i = 1; i < count; i++) {
        struct move move = moves[i];
        int at = i;
        for (; at > 0 && by_damage_per_tick(&move, &moves[at - 1]) < 0; at--)
            moves[at] = moves[at - 1];
        moves[at] = move;
    }
}

/* The most casts that the pool pays for, or NO_LIMIT if they are free. */
static wide casts_paid(struct price price, wide pool) {
    if (price_next(price, 1) == 0)
        return NO_LIMIT;
    if (price.step == 0)
        return wide_div(pool, price.first);
    wide paid = 0;
    wide unpaid = 1;
    for (; price_total(price, unpaid) <= pool; unpaid *= 2)
        paid = unpaid;
    while (unpaid - paid > 1) {
        wide middle = paid + (unpaid - paid) / 2;
        *(price_total(price, middle) <= pool ? &paid : &unpaid) = middle;
    }
    return paid;
}

/* The skill as a move, still in the scenario's units. It has no uses if it cannot be cast. */
static struct move move_of(const struct scenario *scenario, int index, decimal damage) {
    const struct skill *skill = &scenario->skills[index];
    struct move move = {.skill = index,
                        .damage = damage,
                        .cast = skill->cast,
                        .cooldown = wide_max(skill->cooldown, skill->cast),
                        .price = {.top = NO_LIMIT},
                        .uses = skill->cast <= scenario->time ? skill->uses : 0};
    if (scenario->mana == NO_LIMIT)
        return move;
    move.price.first = skill->cost;
    if (skill->step > 0 && skill->max_cost > skill->cost)
        move.price = price_of(skill);
    move.uses = wide_min(move.uses, casts_paid(move.price, scenario->mana));
    return move;
}

static void divide_prices(struct duel *duel) {
    wide unit = 0;
    for (int i = 0; i < duel->move_count; i++)
        unit = price_gcd(duel->moves[i].price, unit);
    duel->pool = unit == 0 ? NO_LIMIT : wide_div(duel->pool, unit);
    for (int i = 0; i < duel->move_count && unit != 0; i++)
        duel->moves[i].price = price_in(duel->moves[i].price, unit);
}

static void divide_damage_and_time(struct duel *duel) {
    if (duel->burst)
        duel->horizon = wide_div(duel->horizon, duel->tick);
    else
        duel->hp = wide_div_up(duel->hp, duel->damage_unit);
    for (int i = 0; i < duel->move_count; i++) {
        struct move *move = &duel->moves[i];
        move->damage = wide_div(move->damage, duel->damage_unit);
        move->cast = wide_div(move->cast, duel->tick);
        move->cooldown = wide_div(move->cooldown, duel->tick);
    }
}

struct duel duel_new(struct arena *arena, const struct scenario *scenario, const decimal *damage,
                     decimal hp) {
    struct duel duel = {.burst = !kind_kills(scenario->kind),
                        .moves = ARENA_NEW(arena, struct move, scenario->skill_count),
                        .hp = hp,
                        .horizon = scenario->time,
                        .pool = scenario->mana};
    for (int i = 0; i < scenario->skill_count; i++) {
        struct move *move = &duel.moves[duel.move_count];
        *move = move_of(scenario, i, damage[i]);
        if (move->damage == 0 || move->uses == 0)
            continue;
        duel.move_count++;
        duel.damage_unit = wide_gcd(move->damage, duel.damage_unit);
        duel.tick = wide_gcd(move->cooldown, wide_gcd(move->cast, duel.tick));
    }
    if (duel.damage_unit == 0 || duel.tick == 0)
        return duel;
    divide_damage_and_time(&duel);
    if (duel.pool != NO_LIMIT)
        divide_prices(&duel);
    sort_moves(duel.moves, duel.move_count);
    return duel;
}

/* The most casts of a move, whatever its uses, in a plan that stops at the kill within `ticks`. */
static wide casts_wanted(const struct duel *duel, struct move move, wide ticks) {
    move.uses = duel->burst ? NO_LIMIT : wide_div_up(duel->hp, move.damage);
    return ticks == NO_LIMIT ? move.uses : move_casts_within(&move, ticks);
}

void duel_drop_idle_limits(struct duel *duel, wide ticks) {
    wide most_spent = 0;
    for (int i = 0; i < duel->move_count; i++) {
        struct move *move = &duel->moves[i];
        if (move->uses == NO_LIMIT)
            continue;
        wide wanted = casts_wanted(duel, *move, ticks);
        most_spent = wide_add(most_spent, price_total(move->price, wide_min(wanted, move->uses)));
        if (wanted <= move->uses)
            move->uses = NO_LIMIT;
    }
    if (duel->pool == NO_LIMIT || most_spent > duel->pool)
        return;
    duel->pool = NO_LIMIT;
    for (int i = 0; i < duel->move_count; i++)
        duel->moves[i].price = (struct price){.top = NO_LIMIT};
}

void duel_offer_order(const struct duel *duel, struct work *work, struct best *best,
                      const int *order, int length) {
    struct arena_mark mark = arena_mark(work->scratch);
    wide *ready = ARENA_ZERO(work->scratch, wide, duel->move_count);
    wide now = 0;
    wide dealt = 0;
    int casts = 0;
    for (; casts < length && dealt < duel->hp; casts++) {
        const struct move *move = &duel->moves[order[casts]];
        wide start = wide_max(now, ready[order[casts]]);
        ready[order[casts]] = start + move->cooldown;
        now = start + move->cast;
        dealt += move->damage;
    }
    arena_release(work->scratch, mark);
    wide score = duel->burst ? dealt : now;
    if (!duel_improves(duel, best, score))
        return;
    struct plan plan = {0};
    for (int i = 0; i < casts; i++)
        plan_add_cast(work->keep, &plan, duel->moves[order[i]].skill, 1);
    duel_offer(duel, best, plan, score);
}
