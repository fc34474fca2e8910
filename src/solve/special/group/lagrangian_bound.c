/* A target that dies of a few hits is priced by a table over its HP. If the HP is too fine for
 * that, the table counts it in coarser cells, rounded up. A hit then takes its damage in cells
 * rounded one way or the other, so offering both loses no pattern; and while no price is negative,
 * rounding up is never the worse. A target that takes many hits is priced by fractions.
 *
 * Cost: levels x cells for each defence, and levels for each distinct target. */
#include "solve/special/group/cutting_stock.h"

enum {
    /* The cells x levels of all tables together, which is the cost of a round of pricing. */
    TABLES_SIZE = 400000,
    /* A table of this many cells is always affordable. */
    TABLE_MIN = 64,
    /* For a target that takes more hits, fractions lose too little to pay for a larger table. */
    TABLED_HITS_MAX = 24,
    /* If the mean hit has fewer cells, rounding to cells would lose more than fractions do. */
    HIT_CELLS_MIN = 16,
};

enum { LEVEL_WORK = 25 };

/* Ten thousand such dues still fit, and a surrogate's HP stays within what sheets can give. */
#define TARGET_DUE_MAX ((wide)1 << 112)
#define CUT_DUE_MAX ((wide)1 << 84)

static bool same_defence(const struct target_group *group, int a, int b) {
    const struct target *targets = group->scenario->targets;
    return targets[a].armor == targets[b].armor && targets[a].resist == targets[b].resist;
}

struct multipliers *multipliers_new(const struct aggregate *aggregate, struct work *work) {
    int levels = aggregate->level_count;
    int cells = aggregate->type_count * levels;
    struct multipliers *multipliers = ARENA_ZERO(work->scratch, struct multipliers, 1);
    multipliers->aggregate = aggregate;
    multipliers->budget = &work->budget;
    multipliers->levels = ARENA_ZERO(work->scratch, int64_t, levels);
    multipliers->repeats = ARENA_ZERO(work->scratch, int64_t, cells);
    multipliers->prices = ARENA_NEW(work->scratch, int64_t, cells);
    multipliers->immune = ARENA_ZERO(work->scratch, bool, cells);
    multipliers->dues = ARENA_NEW(work->scratch, wide, aggregate->group->size);
    int defences = 0;
    for (int type = 0, before = -1; type < aggregate->type_count; type++)
        for (int i = 0; i < aggregate->types[type].count; i++) {
            int target = aggregate->types[type].members[i];
            bool is_new = before < 0 || !same_defence(aggregate->group, before, target);
            for (int level = 0; level < levels && (is_new || i == 0); level++)
                multipliers->immune[type * levels + level] |=
                    aggregate_dealt(aggregate, level, target) == 0;
            defences += is_new;
            before = target;
        }
    work->budget.spent += (int64_t)LEVEL_WORK * levels * (defences + aggregate->type_count);
    multipliers->table_max =
        (int)wide_min(TABLE_MIN + TABLES_SIZE / levels / wide_max(defences, 1), PRICING_HP_MAX);
    return multipliers;
}

/* A target can take any number of hits that do nothing to it, so their price must not be negative.
 * Such a level's price is raised, for casts and targets alike. What a target pays is then capped at
 * PRICE_MAX, which only lowers its due, so the bound stays true. */
void multipliers_settle(struct multipliers *multipliers) {
    const struct aggregate *aggregate = multipliers->aggregate;
    int levels = aggregate->level_count;
    int64_t extra[TYPES_MAX] = {0};
    for (int level = 0; level < levels; level++) {
        int64_t *price = &multipliers->levels[level];
        for (int type = 0; type < aggregate->type_count; type++) {
            int64_t repeat = multipliers->repeats[type * levels + level];
            assert(repeat >= 0 && repeat <= PRICE_MAX && *price >= -PRICE_MAX);
            if (aggregate->levels[level].position == 0)
                extra[type] = 0;
            extra[type] += repeat;
            if (multipliers->immune[type * levels + level] && *price < -extra[type])
                *price = -extra[type];
        }
        for (int type = 0; type < aggregate->type_count; type++)
            multipliers->prices[type * levels + level] =
                (int64_t)wide_min(*price + extra[type], PRICE_MAX);
    }
    multipliers->budget->spent += 5 * (int64_t)levels * aggregate->type_count;
}

/* How many units of HP make a cell of the table, as a power of two; or -1 for no table. */
static int cell_bits(const struct multipliers *multipliers, const wide *dealt,
                     const int64_t *prices, wide hp) {
    int bits = 0;
    while (hp > (wide)multipliers->table_max << bits)
        bits++;
    wide strongest = 0;
    wide total = 0;
    int levels = multipliers->aggregate->level_count;
    for (int level = 0; level < levels; level++) {
        if (prices[level] < 0 && dealt[level] >> bits == 0)
            return -1;
        strongest = wide_max(strongest, dealt[level]);
        total += dealt[level];
    }
    bool too_coarse = bits > 0 && (total >> bits) < (wide)HIT_CELLS_MIN * levels;
    return too_coarse || (hp > TABLE_MIN && hp > TABLED_HITS_MAX * strongest) ? -1 : bits;
}

/* Makes `pricing` serve a target, and returns the HP to ask it for. Writes each hit's level. */
static wide pose(struct multipliers *multipliers, int type, int target, int *level_of) {
    const struct aggregate *aggregate = multipliers->aggregate;
    struct pricing_dp *pricing = &multipliers->pricing;
    const int64_t *prices = multipliers_prices(multipliers, type);
    wide dealt[HIT_LEVELS_MAX];
    bool any_negative = false;
    for (int level = 0; level < aggregate->level_count; level++) {
        dealt[level] = aggregate_dealt(aggregate, level, target);
        assert(dealt[level] > 0 || prices[level] >= 0);
        any_negative = any_negative || prices[level] < 0;
    }
    wide hp = group_hp_units(aggregate->group, target);
    int bits = cell_bits(multipliers, dealt, prices, hp);
    wide cell = (wide)1 << wide_max(bits, 0);
    hp = wide_div_up(hp, cell);
    int count = 0;
    bool same = bits >= 0 && hp <= pricing->tabled;
    for (int level = 0; level < aggregate->level_count; level++) {
        wide most = wide_min(wide_div_up(dealt[level], cell), bits < 0 ? hp : PRICING_HP_MAX);
        wide least = any_negative ? wide_min(wide_div(dealt[level], cell), most) : most;
        for (wide damage = wide_max(least, 1); damage <= most; damage++) {
            struct priced_hit *hit = &pricing->hits[count];
            same = same && hit->damage == damage && hit->price == prices[level];
            *hit = (struct priced_hit){damage, prices[level]};
            level_of[count++] = level;
        }
    }
    same = same && count == pricing->count;
    pricing->count = count;
    if (!same)
        pricing_prepare(pricing, bits < 0 ? 0 : hp, multipliers->budget);
    multipliers->budget->spent += (int64_t)2 * LEVEL_WORK * aggregate->level_count;
    return hp;
}

void multipliers_pattern(struct multipliers *multipliers, int type, double *times) {
    const struct aggregate *aggregate = multipliers->aggregate;
    int level_of[PRICING_HITS_MAX] = {0};
    double uses[PRICING_HITS_MAX];
    wide hp = pose(multipliers, type, type_median(&aggregate->types[type]), level_of);
    pricing_pattern(&multipliers->pricing, hp, uses);
    memset(times, 0, (size_t)aggregate->level_count * sizeof *times);
    for (int i = 0; i < multipliers->pricing.count; i++)
        times[level_of[i]] += uses[i];
}

/* The chain may stop anywhere. Of its hits from some level on, a type takes at most one for each
 * member. */
wide multipliers_cast_value(const struct multipliers *multipliers, int skill) {
    const struct aggregate *aggregate = multipliers->aggregate;
    wide most = 0;
    wide value = 0;
    for (int level = aggregate->first_level[skill]; level < aggregate->first_level[skill + 1];
         level++) {
        assert(aggregate->levels[level].count == 1 || multipliers->levels[level] >= 0);
        value += (wide)multipliers->levels[level] * aggregate->levels[level].count;
        for (int type = 0; type < aggregate->type_count; type++)
            value += (wide)multipliers->repeats[type * aggregate->level_count + level] *
                     aggregate->types[type].count;
        most = wide_max(most, value);
    }
    return most;
}

/* Sets `dues`, and returns their sum; or 0 if that could overflow. */
static wide sum_dues(struct multipliers *multipliers) {
    const struct aggregate *aggregate = multipliers->aggregate;
    const struct target_group *group = aggregate->group;
    int level_of[PRICING_HITS_MAX];
    bool fits = true;
    wide sum = 0;
    for (int type = 0; type < aggregate->type_count; type++) {
        const int *members = aggregate->types[type].members;
        wide due = 0;
        for (int i = 0; i < aggregate->types[type].count; i++) {
            if (i == 0 || !same_defence(group, members[i - 1], members[i]) ||
                group->targets[members[i - 1]].hp != group->targets[members[i]].hp)
                due = pricing_least(&multipliers->pricing,
                                    pose(multipliers, type, members[i], level_of));
            due = wide_min(due, TARGET_DUE_MAX);
            multipliers->dues[members[i]] = due;
            fits = fits && due >= -TARGET_DUE_MAX;
            if (fits)
                sum += due;
        }
    }
    multipliers->budget->spent += 10 * (int64_t)group->size;
    return fits ? sum : 0;
}

/* Scaling rounds the due down and the values up, so the cut stays true. */
void multipliers_cut(struct multipliers *multipliers, struct cut *cut) {
    wide due = wide_max(sum_dues(multipliers), 0);
    wide unit = due / CUT_DUE_MAX + 1;
    cut->due = due / unit;
    for (int skill = 0; skill < multipliers->aggregate->group->surrogate.skill_count; skill++)
        cut->values[skill] =
            wide_max(wide_div_up(multipliers_cast_value(multipliers, skill), unit), 1);
}

double *multipliers_weights(const struct multipliers *multipliers, struct arena *arena) {
    const struct target_group *group = multipliers->aggregate->group;
    double *weights = ARENA_NEW(arena, double, group->size);
    for (int i = 0; i < group->size; i++)
        weights[i] = (double)wide_max(multipliers->dues[i], 1) / (double)group->targets[i].hp;
    return weights;
}
