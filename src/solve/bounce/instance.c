#include "solve/bounce/instance.h"

#include "solve/common/formulas.h"

#include <stdlib.h>

/* The prices keep about two tables a level, so this holds targets x levels x levels. */
enum { TABLE_CELLS_MAX = 2000000 };

/* Cuts the chain into levels whose hits differ by at most `spread`, but for the first, whose hits
 * are equal. False if that takes more than `most` levels. */
static bool cut_levels(struct bounce_instance *instance, const decimal *chain, int hits,
                       decimal spread, int most) {
    instance->levels = 0;
    for (int first = 0, end = 0; first < hits; first = end) {
        if (instance->levels == most)
            return false;
        while (end < hits && chain[first] - chain[end] <= (first > 0 ? spread : 0))
            end++;
        instance->reach[instance->levels++] = end;
    }
    return true;
}

static void choose_levels(struct bounce_instance *instance, const decimal *chain, int hits) {
    int most = hits < LEVELS_MAX ? hits : LEVELS_MAX;
    while (most * most * instance->target_count > TABLE_CELLS_MAX)
        most--;
    decimal spread = 0;
    while (!cut_levels(instance, chain, hits, spread, most))
        spread += spread / 4 + 1;
    instance->exact = spread == 0;
}

/* Fills in what each level takes from a target, in the largest unit that serves. Returns that. */
static decimal level_damage(const struct bounce_instance *instance, const struct scenario *scenario,
                            int target, enum rounding rounding, wide *damage) {
    decimal unit = 0;
    for (int level = 0; level < instance->levels; level++) {
        int hit =
            instance->reach[level] - (rounding == ROUND_UP ? level_width(instance, level) : 1);
        damage[level] = hit_after_defence(scenario, scenario->skills[0].hits[hit], target);
        unit = wide_gcd(damage[level], unit);
    }
    unit = wide_max(1, unit);
    for (int level = 0; level < instance->levels; level++)
        damage[level] = wide_div(damage[level], unit);
    return unit;
}

struct bounce_instance bounce_instance_new(struct arena *arena, const struct scenario *scenario,
                                           int hits, enum rounding rounding) {
    struct bounce_instance instance;
    instance.targets = ARENA_NEW(arena, struct bounce_target, scenario->target_count);
    instance.target_count = 0;
    for (int i = 0; i < scenario->target_count; i++)
        if (scenario->targets[i].hp > 0)
            instance.targets[instance.target_count++].index = i;
    choose_levels(&instance, scenario->skills[0].hits, hits);

    const struct target *last = NULL;
    wide *damage = NULL;
    decimal unit = 1;
    for (struct bounce_target *target = instance.targets;
         target < instance.targets + instance.target_count; target++) {
        const struct target *given = &scenario->targets[target->index];
        if (!last || given->armor != last->armor || given->resist != last->resist) {
            damage = ARENA_NEW(arena, wide, instance.levels);
            unit = level_damage(&instance, scenario, target->index, rounding, damage);
        }
        target->damage = damage;
        target->hp = wide_div_up(given->hp, unit);
        last = given;
    }
    return instance;
}

static wide fewest_hits(const struct bounce_target *target) {
    return wide_div_up(target->hp, target->damage[0]);
}

static int compare_targets(const void *left, const void *right) {
    const struct bounce_target *a = left;
    const struct bounce_target *b = right;
    wide order = fewest_hits(a) - fewest_hits(b);
    if (order == 0)
        order = a->hp != b->hp ? a->hp - b->hp : a->index - b->index;
    return (order > 0) - (order < 0);
}

void bounce_instance_sort(struct bounce_instance *instance) {
    qsort(instance->targets, (size_t)instance->target_count, sizeof *instance->targets,
          compare_targets);
}

struct standing group_first_standing(struct arena *arena, const struct bounce_instance *instance) {
    wide *table = ARENA_ZERO(arena, wide, table_size(instance));
    wide most = 0;
    wide total = 0;
    for (int i = 0; i < instance->target_count; i++) {
        wide hits = fewest_hits(&instance->targets[i]);
        table[row_start(instance, i)] = hits;
        most = wide_max(most, hits);
        total += hits;
    }
    return (struct standing){
        .table = table,
        .attacks = wide_max(most, wide_div_up(total, instance->reach[0])),
        .bound = wide_max(most, wide_div_up(total, instance->reach[instance->levels - 1]))};
}
