#include "solve/special/bounce/instance.h"

#include "solve/common/formulas.h"

/* The most targets x levels x levels. The master LP keeps about two tables a level, so this bounds
 * its memory. */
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
                            int target, enum level_rounding rounding, wide *damage) {
    decimal unit = 0;
    for (int level = 0; level < instance->levels; level++) {
        int hit =
            instance->reach[level] - (rounding == ROUND_UP ? level_width(instance, level) : 1);
        damage[level] = hit_after_defence(scenario, scenario->player.skills[0].hits[hit], target);
        unit = wide_gcd(damage[level], unit);
    }
    unit = wide_max(1, unit);
    for (int level = 0; level < instance->levels; level++)
        damage[level] = wide_div(damage[level], unit);
    return unit;
}

static bool is_larger(const struct bounce_target *a, const struct bounce_target *b) {
    if (a->fewest != b->fewest)
        return a->fewest > b->fewest;
    return a->hp != b->hp ? a->hp > b->hp : a->index > b->index;
}

/* Shell's sort, since qsort would be a tenth of the work on a small group. */
static void sort_targets(struct bounce_target *targets, int count) {
    for (int gap = count / 6 + 1; gap > 0; gap = (gap + 1) / 3)
        for (int i = gap; i < count; i++) {
            struct bounce_target target = targets[i];
            int place = i;
            for (; place >= gap && is_larger(&targets[place - gap], &target); place -= gap)
                targets[place] = targets[place - gap];
            targets[place] = target;
        }
}

struct bounce_instance bounce_instance_new(struct arena *arena, const struct scenario *scenario,
                                           int hits, enum level_rounding rounding) {
    struct bounce_instance instance;
    instance.targets = ARENA_NEW(arena, struct bounce_target, scenario->target_count);
    instance.target_count = scenario->target_count;
    choose_levels(&instance, scenario->player.skills[0].hits, hits);

    const struct target *last = NULL;
    wide *damage = NULL;
    decimal unit = 1;
    for (int i = 0; i < scenario->target_count; i++) {
        const struct target *given = &scenario->targets[i];
        if (!last || given->armor != last->armor || given->resist != last->resist) {
            damage = ARENA_NEW(arena, wide, instance.levels);
            unit = level_damage(&instance, scenario, i, rounding, damage);
        }
        wide hp = wide_div_up(given->hp, unit);
        assert(hp > 0 && damage[0] > 0);
        instance.targets[i] = (struct bounce_target){
            .hp = hp, .damage = damage, .fewest = wide_div_up(hp, damage[0]), .index = i};
        last = given;
    }
    sort_targets(instance.targets, instance.target_count);
    return instance;
}

struct bounce_table *table_new(const struct bounce_search *search) {
    return arena_zero(search->work->scratch, 1,
                      sizeof(struct bounce_table) + table_size(search->instance) * sizeof(wide));
}

void bounce_search_accept(struct bounce_search *search, struct bounce_table *table, wide attacks) {
    table->attacks = attacks;
    table->worse = search->best;
    if (incumbent_accept(&search->incumbent, attacks))
        search->best = table;
}

struct bounce_search bounce_search_start(const struct bounce_instance *instance,
                                         struct work *work) {
    struct bounce_search search = {instance, work, incumbent_new(false), NULL};
    struct bounce_table *table = table_new(&search);
    wide most = instance->targets[instance->target_count - 1].fewest;
    wide total = 0;
    for (int i = 0; i < instance->target_count; i++) {
        table->counts[row_start(instance, i)] = instance->targets[i].fewest;
        total += instance->targets[i].fewest;
    }
    bounce_search_accept(&search, table, wide_max(most, wide_div_up(total, instance->reach[0])));
    incumbent_tighten(&search.incumbent,
                      wide_max(most, wide_div_up(total, instance->reach[instance->levels - 1])));
    return search;
}
