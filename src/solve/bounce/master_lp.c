/* A table's load on a level is the attacks that its hits up to that level take. The program is
 *
 *     maximise the sum of the tables' amounts, with each level's total load at most 1,
 *
 * so the amounts are the blend's shares, scaled by the inverse of its attacks. The revised simplex
 * method solves it, on an explicit inverse with one row per level. Its variables are first a slack
 * per level, and then the tables; the oldest table outside the basis makes way for a new one. */
#include "solve/bounce/master_lp.h"

#include "solve/bounce/pricing_lp.h"
#include "solve/common/double_double.h"

enum { PRODUCT_WORK = 10, PIVOTS_PER_LEVEL = 8 };

/* Below these, a profit or a pivot is taken for rounding noise. */
#define PROFIT_MIN 1e-22
#define PIVOT_MIN 1e-20

static const struct precise zero = {0, 0};
static const struct precise one = {1, 0};

struct variable {
    struct precise *loads; /* per level, in units of `mix.attacks` */
    wide *table;           /* NULL in a slack */
    bool basic;
};

/* A row of the basis. */
struct equation {
    struct variable *variable;
    struct precise amount;
    struct precise *inverse;
};

struct mix {
    const struct group *group;
    int levels;
    wide attacks;
    struct variable *variables;
    int count, capacity; /* of variables */
    int next;            /* the variable for the next table */
    struct equation *basis;
    struct precise *duals; /* per level */
};

struct mix *mix_new(struct arena *arena, const struct group *group, wide attacks) {
    int levels = group->levels;
    int capacity = 3 * levels + 2;
    wide *tables = ARENA_TRY(arena, wide, table_size(group) * (size_t)(capacity - levels));
    if (!tables)
        return NULL;
    struct mix *mix = ARENA_NEW(arena, struct mix, 1);
    *mix = (struct mix){.group = group,
                        .levels = levels,
                        .attacks = attacks,
                        .variables = ARENA_NEW(arena, struct variable, capacity),
                        .capacity = capacity,
                        .basis = ARENA_NEW(arena, struct equation, levels),
                        .duals = ARENA_NEW(arena, struct precise, levels)};
    for (int i = 0; i < capacity; i++)
        mix->variables[i] = (struct variable){
            .loads = ARENA_ZERO(arena, struct precise, levels),
            .table = i < levels ? NULL : tables + table_size(group) * (size_t)(i - levels)};
    for (int level = 0; level < levels; level++) {
        mix->variables[level].loads[level] = one;
        mix->basis[level].inverse = ARENA_NEW(arena, struct precise, levels);
    }
    mix_clear(mix);
    return mix;
}

void mix_clear(struct mix *mix) {
    mix->count = mix->next = mix->levels;
    for (int i = 0; i < mix->capacity; i++)
        mix->variables[i].basic = i < mix->levels;
    for (int level = 0; level < mix->levels; level++) {
        struct equation *equation = &mix->basis[level];
        equation->variable = &mix->variables[level];
        equation->amount = one;
        memcpy(equation->inverse, equation->variable->loads, (size_t)mix->levels * sizeof one);
        mix->duals[level] = zero;
    }
}

wide *mix_next_table(struct mix *mix) {
    return mix->variables[mix->next].table;
}

static struct precise dot(const struct precise *a, const struct precise *b, int length) {
    struct precise sum = zero;
    for (int i = 0; i < length; i++)
        sum = precise_add_product(sum, a[i], b[i]);
    return sum;
}

static void add_multiple(struct precise *to, struct precise factor, const struct precise *from,
                         int length) {
    for (int i = 0; i < length; i++)
        to[i] = precise_add_product(to[i], factor, from[i]);
}

/* The variable that would raise the sum fastest, or NULL if none would. */
static struct variable *most_profitable(const struct mix *mix, struct precise *profit) {
    struct variable *best = NULL;
    *profit = (struct precise){PROFIT_MIN, 0};
    for (struct variable *other = mix->variables; other < mix->variables + mix->count; other++) {
        if (other->basic)
            continue;
        struct precise cost = dot(mix->duals, other->loads, mix->levels);
        struct precise gain = precise_add(other->table ? one : zero, precise_negate(cost));
        if (gain.high > profit->high) {
            *profit = gain;
            best = other;
        }
    }
    return best;
}

/* The row whose amount runs out first, or -1. */
static int leaving_row(const struct mix *mix, const struct precise *rates) {
    int best = -1;
    struct precise least = zero;
    for (int row = 0; row < mix->levels; row++) {
        if (rates[row].high <= PIVOT_MIN)
            continue;
        struct precise ratio = precise_div(mix->basis[row].amount, rates[row]);
        if (best < 0 || precise_add(ratio, precise_negate(least)).high < 0) {
            best = row;
            least = ratio;
        }
    }
    return best;
}

/* One step of the simplex method. False at the optimum. */
static bool pivot(struct mix *mix) {
    struct precise profit;
    struct variable *entering = most_profitable(mix, &profit);
    if (!entering)
        return false;
    struct precise rates[LEVELS_MAX];
    for (int row = 0; row < mix->levels; row++)
        rates[row] = dot(mix->basis[row].inverse, entering->loads, mix->levels);
    int leaving = leaving_row(mix, rates);
    if (leaving < 0)
        return false;

    struct equation *lead = &mix->basis[leaving];
    struct precise scale = precise_div(one, rates[leaving]);
    lead->variable->basic = false;
    lead->variable = entering;
    entering->basic = true;
    lead->amount = precise_mul(lead->amount, scale);
    for (int level = 0; level < mix->levels; level++)
        lead->inverse[level] = precise_mul(lead->inverse[level], scale);
    for (int row = 0; row < mix->levels; row++) {
        if (row == leaving)
            continue;
        struct precise factor = precise_negate(rates[row]);
        add_multiple(mix->basis[row].inverse, factor, lead->inverse, mix->levels);
        add_multiple(&mix->basis[row].amount, factor, &lead->amount, 1);
    }
    add_multiple(mix->duals, profit, lead->inverse, mix->levels);
    return true;
}

static void measure_loads(const struct mix *mix, const struct variable *variable) {
    const struct group *group = mix->group;
    wide columns[LEVELS_MAX];
    memset(columns, 0, (size_t)mix->levels * sizeof *columns);
    for (int foe = 0; foe < group->foe_count; foe++)
        for (int level = 0; level < mix->levels; level++)
            columns[level] += variable->table[row_start(group, foe) + (size_t)level];
    wide grains = 0;
    for (int level = 0; level < mix->levels; level++) {
        grains += columns[level];
        variable->loads[level] =
            precise_div(precise_of(grains), precise_of(mix->attacks * GRAIN * group->reach[level]));
    }
}

bool mix_add(struct mix *mix, struct budget *budget) {
    measure_loads(mix, &mix->variables[mix->next]);
    if (mix->count < mix->capacity)
        mix->count++;
    int pivots = 0;
    while (pivots < PIVOTS_PER_LEVEL * mix->levels && pivot(mix))
        pivots++;
    do
        mix->next = mix->next + 1 < mix->capacity ? mix->next + 1 : mix->levels;
    while (mix->variables[mix->next].basic);
    budget_spend(budget, (int64_t)table_size(mix->group) * 3 +
                             (int64_t)(pivots + 1) * mix->levels * mix->count * PRODUCT_WORK);
    return pivots > 0;
}

/* Noise can take a value that should be 0 below it. */
static struct precise at_least_zero(struct precise value) {
    return value.high > 0 && value.high < 0x1p200 ? value : zero;
}

static struct precise table_amount(const struct equation *equation) {
    return equation->variable->table ? at_least_zero(equation->amount) : zero;
}

/* Above 0, so that it can be divided by. */
static struct precise total_amount(const struct mix *mix) {
    struct precise total = {0x1p-200, 0};
    for (int row = 0; row < mix->levels; row++)
        total = precise_add(total, table_amount(&mix->basis[row]));
    return total;
}

double mix_margin(const struct mix *mix, wide attacks) {
    struct precise needed = precise_div(precise_of(mix->attacks), total_amount(mix));
    return precise_add(precise_of(attacks), precise_negate(needed)).high;
}

void mix_prices(const struct mix *mix, wide scale, wide *prices) {
    struct precise total = {0x1p-200, 0};
    for (int level = 0; level < mix->levels; level++)
        total = precise_add(total, at_least_zero(mix->duals[level]));
    struct precise factor = precise_div(precise_of(scale), total);
    wide price = 0;
    for (int level = mix->levels - 1; level >= 0; level--) {
        wide share = precise_whole(precise_mul(at_least_zero(mix->duals[level]), factor));
        price += wide_div(wide_max(0, share), mix->group->reach[level]);
        prices[level] = price;
    }
}

void mix_guide(const struct mix *mix, struct guide *guide, struct budget *budget) {
    struct precise shares[LEVELS_MAX];
    struct precise total = total_amount(mix);
    int count = 0;
    for (const struct equation *row = mix->basis; row < mix->basis + mix->levels; row++)
        if (table_amount(row).high > 0) {
            guide->tables[count] = row->variable->table;
            shares[count] = precise_div(row->amount, total);
            guide->shares[count] = shares[count].high;
            count++;
        }
    guide->table_count = count;
    memset(guide->spreads, 0, (size_t)mix->group->foe_count * sizeof *guide->spreads);
    for (size_t cell = 0; cell < table_size(mix->group); cell++) {
        struct precise grains = zero;
        for (int i = 0; i < count; i++)
            if (guide->tables[i][cell] != 0)
                grains = precise_add_product(grains, shares[i], precise_of(guide->tables[i][cell]));
        guide->grains[cell] = wide_max(0, precise_whole(grains));
        wide *spread = &guide->spreads[cell / (size_t)mix->levels];
        for (int i = 0; i < count; i++)
            *spread += wide_max(0, guide->tables[i][cell] - guide->grains[cell]);
    }
    budget_spend(budget, (int64_t)table_size(mix->group) * (count + 1) * PRODUCT_WORK / 2);
}
