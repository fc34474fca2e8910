/* Little HP gets an exact table. With more, the hits before the last may be fractions, so they are
 * all of the kind with the least toll for its damage: as few as will do, or if that toll is
 * negative, as many as the foe survives.
 *
 * Cost: HP x hits, or just hits. */
#include "solve/rising/pricing_dp.h"

#include <stddef.h>

/* Still above every real toll after WAYS_HP_MAX hits have lowered it, and far from an overflow. */
#define UNREACHED (INT64_MAX / 4 * 3)

static int64_t toll_with(const struct ways *ways, int hp, const struct tolled_hit *hit) {
    return hit->toll + (hit->damage < hp ? ways->least[hp - (int)hit->damage] : 0);
}

static void fill_table(struct ways *ways, int hp) {
    for (int left = 1; left <= hp; left++)
        ways->least[left] = UNREACHED;
    for (int i = 0; i < ways->count; i++) {
        int64_t toll = ways->hits[i].toll;
        for (int left = 1; left <= hp && left <= ways->hits[i].damage; left++)
            ways->least[left] = toll < ways->least[left] ? toll : ways->least[left];
    }
    /* Every entry now starts from its best last hit, and the order of the others is free. */
    for (int i = 0; i < ways->count; i++) {
        int64_t toll = ways->hits[i].toll;
        int damage = (int)wide_min(ways->hits[i].damage, hp);
        for (int left = damage + 1; left <= hp; left++) {
            int64_t with = toll + ways->least[left - damage];
            ways->least[left] = with < ways->least[left] ? with : ways->least[left];
        }
    }
}

static wide by_fractions(const struct ways *ways, wide hp, double *times) {
    int best = 0;
    for (int i = 1; i < ways->count; i++)
        if (ways->hits[i].toll * ways->hits[best].damage <
            ways->hits[best].toll * ways->hits[i].damage)
            best = i;
    struct tolled_hit bulk = ways->hits[best];
    wide least = WIDE_MAX;
    wide bulk_damage = 0;
    int last = 0;
    for (int i = 0; i < ways->count; i++) {
        wide before = bulk.toll < 0 ? hp - 1 : wide_max(0, hp - ways->hits[i].damage);
        /* Tolls are whole, so rounding either way is true. */
        wide toll = ways->hits[i].toll + bulk.toll * before / bulk.damage;
        if (toll < least) {
            least = toll;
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

wide ways_cheapest(struct ways *ways, wide hp, double *times, struct budget *budget) {
    for (int i = 0; i < ways->count; i++)
        times[i] = 0;
    ways->tabled = hp <= WAYS_HP_MAX;
    budget->spent += ways->count * (ways->tabled ? 20 + (int64_t)hp : 30 * (int64_t)ways->count);
    if (!ways->tabled)
        return by_fractions(ways, hp, times);
    fill_table(ways, (int)hp);
    for (wide left = hp; left > 0;) {
        int i = 0;
        while (toll_with(ways, (int)left, &ways->hits[i]) != ways->least[left])
            i++;
        times[i]++;
        left -= ways->hits[i].damage;
    }
    return ways->least[hp];
}

wide ways_toll(const struct ways *ways, wide hp) {
    if (hp <= 0)
        return 0;
    return ways->tabled ? ways->least[hp] : by_fractions(ways, hp, NULL);
}
