#include "solve/bounce/instance.h"

#include "solve/common/formulas.h"

#include <stdlib.h>

/* The prices keep about two tables a level, so this holds foes x levels x levels. */
enum { TABLE_CELLS_MAX = 2000000 };

/* Cuts the chain into levels whose hits differ by at most `spread`, but for the first, whose hits
 * are equal. False if that takes more than `most` levels. */
static bool cut_levels(struct group *group, const decimal *chain, int hits, decimal spread,
                       int most) {
    group->levels = 0;
    for (int first = 0, end = 0; first < hits; first = end) {
        if (group->levels == most)
            return false;
        while (end < hits && chain[first] - chain[end] <= (first > 0 ? spread : 0))
            end++;
        group->reach[group->levels++] = end;
    }
    return true;
}

static void choose_levels(struct group *group, const decimal *chain, int hits) {
    int most = hits < LEVELS_MAX ? hits : LEVELS_MAX;
    while (most * most * group->foe_count > TABLE_CELLS_MAX)
        most--;
    decimal spread = 0;
    while (!cut_levels(group, chain, hits, spread, most))
        spread += spread / 4 + 1;
    group->exact = spread == 0;
}

/* Fills in what each level takes from a target, in the largest unit that serves. Returns that. */
static decimal level_damage(const struct group *group, const struct scenario *scenario, int target,
                            enum rounding rounding, wide *damage) {
    decimal unit = 0;
    for (int level = 0; level < group->levels; level++) {
        int hit = group->reach[level] - (rounding == ROUND_UP ? level_width(group, level) : 1);
        damage[level] = hit_after_defence(scenario, scenario->skills[0].hits[hit], target);
        unit = wide_gcd(damage[level], unit);
    }
    unit = wide_max(1, unit);
    for (int level = 0; level < group->levels; level++)
        damage[level] = wide_div(damage[level], unit);
    return unit;
}

struct group group_new(struct arena *arena, const struct scenario *scenario, int hits,
                       enum rounding rounding) {
    struct group group;
    group.foes = ARENA_NEW(arena, struct foe, scenario->target_count);
    group.foe_count = 0;
    for (int i = 0; i < scenario->target_count; i++)
        if (scenario->targets[i].hp > 0)
            group.foes[group.foe_count++].target = i;
    choose_levels(&group, scenario->skills[0].hits, hits);

    const struct target *last = NULL;
    wide *damage = NULL;
    decimal unit = 1;
    for (struct foe *foe = group.foes; foe < group.foes + group.foe_count; foe++) {
        const struct target *target = &scenario->targets[foe->target];
        if (!last || target->armor != last->armor || target->resist != last->resist) {
            damage = ARENA_NEW(arena, wide, group.levels);
            unit = level_damage(&group, scenario, foe->target, rounding, damage);
        }
        foe->damage = damage;
        foe->hp = wide_div_up(target->hp, unit);
        last = target;
    }
    return group;
}

static wide fewest_hits(const struct foe *foe) {
    return wide_div_up(foe->hp, foe->damage[0]);
}

static int compare_foes(const void *left, const void *right) {
    const struct foe *a = left;
    const struct foe *b = right;
    wide order = fewest_hits(a) - fewest_hits(b);
    if (order == 0)
        order = a->hp != b->hp ? a->hp - b->hp : a->target - b->target;
    return (order > 0) - (order < 0);
}

void group_sort(struct group *group) {
    qsort(group->foes, (size_t)group->foe_count, sizeof *group->foes, compare_foes);
}

struct standing group_first_standing(struct arena *arena, const struct group *group) {
    wide *table = ARENA_ZERO(arena, wide, table_size(group));
    wide most = 0;
    wide total = 0;
    for (int i = 0; i < group->foe_count; i++) {
        wide hits = fewest_hits(&group->foes[i]);
        table[row_start(group, i)] = hits;
        most = wide_max(most, hits);
        total += hits;
    }
    return (struct standing){
        .table = table,
        .attacks = wide_max(most, wide_div_up(total, group->reach[0])),
        .bound = wide_max(most, wide_div_up(total, group->reach[group->levels - 1]))};
}
