/* Little HP gets an exact table. With more, the hits before the last may be fractions, so they are
 * all of the kind with the least price for its damage: as few as will do, or if that price is
 * negative, as many as the target survives.
 *
 * Cost: HP x hits, or just hits. */
#include "solve/special/group/pricing_dp.h"

#include <assert.h>
#include <stddef.h>

/* Still above every real price after PRICING_HP_MAX hits have lowered it, and far from an overflow.
 */
#define UNREACHED (INT64_MAX / 4 * 3)

static int64_t price_with(const struct pricing_dp *pricing, int hp, const struct priced_hit *hit) {
    return hit->price + (hit->damage < hp ? pricing->least[hp - (int)hit->damage] : 0);
}

static int64_t cheaper(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static void fill_table(struct pricing_dp *pricing, int hp) {
    for (int left = 1; left <= hp; left++)
        pricing->least[left] = UNREACHED;
    for (int i = 0; i < pricing->count; i++) {
        int64_t price = pricing->hits[i].price;
        assert(pricing->hits[i].damage > 0 && price >= -PRICE_MAX && price <= PRICE_MAX);
        int damage = (int)wide_min(pricing->hits[i].damage, hp);
        for (int left = 1; left <= damage; left++)
            pricing->least[left] = cheaper(price, pricing->least[left]);
    }
    /* Every entry now starts from its best last hit, and the order of the others is free. */
    for (int i = 0; i < pricing->count; i++) {
        int64_t price = pricing->hits[i].price;
        int damage = (int)wide_min(pricing->hits[i].damage, hp);
        for (int left = damage + 1; left <= hp; left++) {
            int64_t with = price + pricing->least[left - damage];
            pricing->least[left] = cheaper(with, pricing->least[left]);
        }
    }
}

static wide by_fractions(const struct pricing_dp *pricing, wide hp, double *times) {
    int best = 0;
    for (int i = 1; i < pricing->count; i++)
        if (pricing->hits[i].price * pricing->hits[best].damage <
            pricing->hits[best].price * pricing->hits[i].damage)
            best = i;
    struct priced_hit bulk = pricing->hits[best];
    wide least = WIDE_MAX;
    wide bulk_damage = 0;
    int last = 0;
    for (int i = 0; i < pricing->count; i++) {
        wide before = bulk.price < 0 ? hp - 1 : wide_max(0, hp - pricing->hits[i].damage);
        /* A real pattern's price is whole, so even the quotient rounded up is no higher. */
        wide price = pricing->hits[i].price + bulk.price * before / bulk.damage;
        if (price < least) {
            least = price;
            bulk_damage = before;
            last = i;
        }
    }
    if (times) {
        times[best] += (double)bulk_damage / (double)bulk.damage;
        times[last]++;
    }
    return least;
}

void pricing_prepare(struct pricing_dp *pricing, wide hp, struct budget *budget) {
    assert(pricing->count > 0);
    pricing->tabled = hp <= PRICING_HP_MAX ? (int)hp : 0;
    budget->spent += pricing->count * (pricing->tabled > 0 ? 20 + (int64_t)hp : 100);
    fill_table(pricing, pricing->tabled);
}

wide pricing_least(const struct pricing_dp *pricing, wide hp) {
    if (hp <= 0)
        return 0;
    return hp <= pricing->tabled ? pricing->least[hp] : by_fractions(pricing, hp, NULL);
}

void pricing_pattern(const struct pricing_dp *pricing, wide hp, double *times) {
    for (int i = 0; i < pricing->count; i++)
        times[i] = 0;
    if (hp > pricing->tabled) {
        by_fractions(pricing, hp, times);
        return;
    }
    for (wide left = hp; left > 0;) {
        int i = 0;
        while (price_with(pricing, (int)left, &pricing->hits[i]) != pricing->least[left])
            i++;
        times[i]++;
        left -= pricing->hits[i].damage;
    }
}
