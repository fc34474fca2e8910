/* A table's load on a level is the attacks that its hits up to that level take. The program is
 *
 *     maximise the sum of the tables' amounts, with each level's total load at most 1,
 *
 * so the amounts are the tables' shares, scaled by the inverse of its attacks. The revised
 * simplex method solves it, on an explicit inverse with one row per level. Its variables are first
 * a slack per level, and then the tables; the oldest table outside the basis makes way for a new
 * one. */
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
    struct precise *loads; /* per level, in units of `master.attacks` */
    wide *table;           /* NULL in a slack */
    bool basic;
};

/* A row of the basis. */
struct equation {
    struct variable *variable;
    struct precise amount;
    struct precise *inverse;
};

struct master_lp {
    const struct bounce_instance *instance;
    int levels;
    wide attacks;
    struct variable *variables;
    int count, capacity; /* of variables */
    int next;            /* the variable for the next table */
    struct equation *basis;
    struct precise *duals; /* per level */
};

struct master_lp *master_new(struct arena *arena, const struct bounce_instance *instance,
                             wide attacks) {
    int levels = instance->levels;
    int capacity = 3 * levels + 2;
    wide *tables = ARENA_TRY(arena, wide, table_size(instance) * (size_t)(capacity - levels));
    if (!tables)
        return NULL;
    struct master_lp *master = ARENA_NEW(arena, struct master_lp, 1);
    *master = (struct master_lp){.instance = instance,
                                 .levels = levels,
                                 .attacks = attacks,
                                 .variables = ARENA_NEW(arena, struct variable, capacity),
                                 .capacity = capacity,
                                 .basis = ARENA_NEW(arena, struct equation, levels),
                                 .duals = ARENA_NEW(arena, struct precise, levels)};
    for (int i = 0; i < capacity; i++)
        master->variables[i] = (struct variable){
            .loads = ARENA_ZERO(arena, struct precise, levels),
            .table = i < levels ? NULL : tables + table_size(instance) * (size_t)(i - levels)};
    for (int level = 0; level < levels; level++) {
        master->variables[level].loads[level] = one;
        master->basis[level].inverse = ARENA_NEW(arena, struct precise, levels);
    }
    master_clear(master);
    return master;
}

void master_clear(struct master_lp *master) {
    master->count = master->next = master->levels;
    for (int i = 0; i < master->capacity; i++)
        master->variables[i].basic = i < master->levels;
    for (int level = 0; level < master->levels; level++) {
        struct equation *equation = &master->basis[level];
        equation->variable = &master->variables[level];
        equation->amount = one;
        memcpy(equation->inverse, equation->variable->loads, (size_t)master->levels * sizeof one);
        master->duals[level] = zero;
    }
}

wide *master_next_table(struct master_lp *master) {
    return master->variables[master->next].table;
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
static struct variable *most_profitable(const struct master_lp *master, struct precise *profit) {
    struct variable *best = NULL;
    *profit = (struct precise){PROFIT_MIN, 0};
    for (struct variable *other = master->variables; other < master->variables + master->count;
         other++) {
        if (other->basic)
            continue;
        struct precise cost = dot(master->duals, other->loads, master->levels);
        struct precise gain = precise_add(other->table ? one : zero, precise_negate(cost));
        if (gain.high > profit->high) {
            *profit = gain;
            best = other;
        }
    }
    return best;
}

/* The row whose amount runs out first, or -1. */
static int leaving_row(const struct master_lp *master, const struct precise *rates) {
    int best = -1;
    struct precise least = zero;
    for (int row = 0; row < master->levels; row++) {
        if (rates[row].high <= PIVOT_MIN)
            continue;
        struct precise ratio = precise_div(master->basis[row].amount, rates[row]);
        if (best < 0 || precise_add(ratio, precise_negate(least)).high < 0) {
            best = row;
            least = ratio;
        }
    }
    return best;
}

/* One step of the simplex method. False at the optimum. */
static bool pivot(struct master_lp *master) {
    struct precise profit;
    struct variable *entering = most_profitable(master, &profit);
    if (!entering)
        return false;
    struct precise rates[LEVELS_MAX];
    for (int row = 0; row < master->levels; row++)
        rates[row] = dot(master->basis[row].inverse, entering->loads, master->levels);
    int leaving = leaving_row(master, rates);
    if (leaving < 0)
        return false;

    struct equation *lead = &master->basis[leaving];
    struct precise scale = precise_div(one, rates[leaving]);
    lead->variable->basic = false;
    lead->variable = entering;
    entering->basic = true;
    lead->amount = precise_mul(lead->amount, scale);
    for (int level = 0; level < master->levels; level++)
        lead->inverse[level] = precise_mul(lead->inverse[level], scale);
    for (int row = 0; row < master->levels; row++) {
        if (row == leaving)
            continue;
        struct precise factor = precise_negate(rates[row]);
        add_multiple(master->basis[row].inverse, factor, lead->inverse, master->levels);
        add_multiple(&master->basis[row].amount, factor, &lead->amount, 1);
    }
    add_multiple(master->duals, profit, lead->inverse, master->levels);
    return true;
}

static void measure_loads(const struct master_lp *master, const struct variable *variable) {
    const struct bounce_instance *instance = master->instance;
    wide columns[LEVELS_MAX];
    memset(columns, 0, (size_t)master->levels * sizeof *columns);
    for (int target = 0; target < instance->target_count; target++)
        for (int level = 0; level < master->levels; level++)
            columns[level] += variable->table[row_start(instance, target) + (size_t)level];
    wide grains = 0;
    for (int level = 0; level < master->levels; level++) {
        grains += columns[level];
        variable->loads[level] = precise_div(
            precise_of(grains), precise_of(master->attacks * GRAIN * instance->reach[level]));
    }
}

bool master_add(struct master_lp *master, struct budget *budget) {
    measure_loads(master, &master->variables[master->next]);
    if (master->count < master->capacity)
        master->count++;
    int pivots = 0;
    while (pivots < PIVOTS_PER_LEVEL * master->levels && pivot(master))
        pivots++;
    do
        master->next = master->next + 1 < master->capacity ? master->next + 1 : master->levels;
    while (master->variables[master->next].basic);
    budget_spend(budget, (int64_t)table_size(master->instance) * 3 +
                             (int64_t)(pivots + 1) * master->levels * master->count * PRODUCT_WORK);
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
static struct precise total_amount(const struct master_lp *master) {
    struct precise total = {0x1p-200, 0};
    for (int row = 0; row < master->levels; row++)
        total = precise_add(total, table_amount(&master->basis[row]));
    return total;
}

double master_margin(const struct master_lp *master, wide attacks) {
    struct precise needed = precise_div(precise_of(master->attacks), total_amount(master));
    return precise_add(precise_of(attacks), precise_negate(needed)).high;
}

void master_prices(const struct master_lp *master, wide scale, wide *prices) {
    struct precise total = {0x1p-200, 0};
    for (int level = 0; level < master->levels; level++)
        total = precise_add(total, at_least_zero(master->duals[level]));
    struct precise factor = precise_div(precise_of(scale), total);
    wide price = 0;
    for (int level = master->levels - 1; level >= 0; level--) {
        wide share = precise_whole(precise_mul(at_least_zero(master->duals[level]), factor));
        price += wide_div(wide_max(0, share), master->instance->reach[level]);
        prices[level] = price;
    }
}

/* Writes a target's row of the solution, and how far the rows that it combines lie from it. */
static void combine_rows(const struct bounce_instance *instance, int target,
                         const struct precise *shares, struct fractional *fractional) {
    const wide *const *tables = fractional->tables;
    fractional->spreads[target] = 0;
    for (size_t cell = row_start(instance, target); cell < row_start(instance, target + 1);
         cell++) {
        struct precise grains = zero;
        for (int i = 0; i < fractional->table_count; i++)
            if (tables[i][cell] != 0)
                grains = precise_add_product(grains, shares[i], precise_of(tables[i][cell]));
        fractional->grains[cell] = wide_max(0, precise_whole(grains));
        for (int i = 0; i < fractional->table_count; i++)
            if (shares[i].high > 0)
                fractional->spreads[target] +=
                    wide_max(0, tables[i][cell] - fractional->grains[cell]);
    }
}

/* Lays the shares of `equals` targets end to end, table by table, and cuts out one target's. */
static void cut_shares(const struct precise *shares, int count, int equals, int place,
                       struct precise *own) {
    double end = -place;
    for (int i = 0; i < count; i++) {
        double start = end;
        end += shares[i].high * equals;
        own[i] = at_least_zero((struct precise){(end < 1 ? end : 1) - (start > 0 ? start : 0), 0});
    }
}

void master_solution(const struct master_lp *master, bool apart, struct fractional *fractional,
                     struct budget *budget) {
    const struct bounce_instance *instance = master->instance;
    struct precise shares[LEVELS_MAX];
    struct precise own[LEVELS_MAX];
    struct precise total = total_amount(master);
    int count = 0;
    for (const struct equation *row = master->basis; row < master->basis + master->levels; row++)
        if (table_amount(row).high > 0) {
            fractional->tables[count] = row->variable->table;
            shares[count++] = precise_div(row->amount, total);
        }
    fractional->table_count = count;
    for (int first = 0, end = 1; first < instance->target_count; first = end++) {
        while (apart && end < instance->target_count && repeats_target(instance, end))
            end++;
        for (int target = first; target < end; target++) {
            cut_shares(shares, count, end - first, target - first, own);
            combine_rows(instance, target, end - first > 1 ? own : shares, fractional);
        }
    }
    budget_spend(budget, (int64_t)table_size(instance) * (count + 1) * PRODUCT_WORK / 2);
}
