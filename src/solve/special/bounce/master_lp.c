/* A table's load on a level is the attacks that its hits up to that level take. The program is
 *
 *     maximise the sum of the tables' amounts, with each level's total load at most 1,
 *
 * so the amounts are the tables' shares, scaled by the inverse of the attacks. Its variables are
 * first a slack per level, and then the tables; the oldest outside the basis makes way for a new
 * one. */
#include "solve/special/bounce/column_generation.h"

#include "solve/common/simplex.h"

enum { CELL_WORK = 3 };

/* A guard against cycling after a new table. A master that stops short only suggests worse prices.
 */
enum { PIVOTS_PER_LEVEL = 8 };

struct variable {
    double *loads; /* per level, in units of `master_lp.attacks` */
    wide *table;   /* NULL in a slack */
    bool basic;
};

struct master_lp {
    const struct bounce_instance *instance;
    int levels;
    wide attacks;
    struct simplex simplex;
    struct variable *variables;
    int count, capacity; /* of variables */
    int next;            /* the variable for the next table */
    struct variable *basis[LEVELS_MAX];
};

struct master_lp *master_new(struct arena *arena, const struct bounce_instance *instance,
                             wide attacks) {
    int levels = instance->levels;
    int capacity = 3 * levels + 2;
    wide *tables = ARENA_TRY(arena, wide, table_size(instance) * (size_t)(capacity - levels));
    if (!tables)
        return NULL;
    struct master_lp *master = ARENA_NEW(arena, struct master_lp, 1);
    *master = (struct master_lp){instance,
                                 levels,
                                 attacks,
                                 simplex_new(arena, levels),
                                 ARENA_NEW(arena, struct variable, capacity),
                                 .capacity = capacity};
    master->simplex.tolerance = 1e-15; /* one attack in 10^15 can matter */
    for (int i = 0; i < capacity; i++) {
        master->variables[i] = (struct variable){.loads = ARENA_ZERO(arena, double, levels)};
        if (i < levels)
            master->variables[i].loads[i] = 1;
        else
            master->variables[i].table = tables + table_size(instance) * (size_t)(i - levels);
    }
    master_clear(master);
    return master;
}

void master_clear(struct master_lp *master) {
    master->count = master->next = master->levels;
    for (int i = 0; i < master->capacity; i++)
        master->variables[i].basic = i < master->levels;
    simplex_start(&master->simplex, 0);
    for (int level = 0; level < master->levels; level++)
        master->basis[simplex_add_row(&master->simplex, 1, 0)] = &master->variables[level];
}

wide *master_next_table(struct master_lp *master) {
    return master->variables[master->next].table;
}

/* One step of the simplex method, with the variable of the least reduced cost. False at the
 * optimum. */
static bool enter_best(struct master_lp *master, struct budget *budget) {
    struct variable *entering = NULL;
    double least = 0;
    for (struct variable *other = master->variables; other < master->variables + master->count;
         other++) {
        double reduced_cost = other->table ? -1 : 0;
        for (int level = 0; level < master->levels; level++)
            reduced_cost -= other->loads[level] * master->simplex.duals[level];
        if (!other->basic && reduced_cost < least) {
            least = reduced_cost;
            entering = other;
        }
    }
    budget_spend(budget, (int64_t)master->count * master->levels);
    if (!entering)
        return false;
    for (int level = 0; level < master->levels; level++)
        simplex_put(&master->simplex, level, entering->loads[level]);
    int place = simplex_offer(&master->simplex, entering->table ? -1 : 0, budget);
    if (place < 0)
        return false;
    master->basis[place]->basic = false;
    master->basis[place] = entering;
    entering->basic = true;
    return true;
}

bool master_add(struct master_lp *master, struct budget *budget) {
    const struct bounce_instance *instance = master->instance;
    struct variable *variable = &master->variables[master->next];
    wide grains = 0;
    for (int level = 0; level < master->levels; level++) {
        for (int target = 0; target < instance->target_count; target++)
            grains += variable->table[row_start(instance, target) + (size_t)level];
        variable->loads[level] =
            (double)grains / (double)(master->attacks * GRAIN * instance->reach[level]);
    }
    budget_spend(budget, (int64_t)table_size(instance) * CELL_WORK);
    if (master->count < master->capacity)
        master->count++;
    int pivots = 0;
    while (pivots < PIVOTS_PER_LEVEL * master->levels && enter_best(master, budget))
        pivots++;
    do
        master->next = master->next + 1 < master->capacity ? master->next + 1 : master->levels;
    while (master->variables[master->next].basic);
    return pivots > 0;
}

/* Noise can take a value that should be 0 below it. */
static double at_least_zero(double value) {
    return value > 0 && value < 0x1p200 ? value : 0;
}

/* Writes the share of each place in the basis. Returns the sum of the amounts, which is above 0. */
static double table_shares(const struct master_lp *master, double *shares) {
    double total = 0x1p-200;
    for (int place = 0; place < master->levels; place++) {
        shares[place] =
            master->basis[place]->table ? at_least_zero(master->simplex.amounts[place]) : 0;
        total += shares[place];
    }
    for (int place = 0; place < master->levels; place++)
        shares[place] /= total;
    return total;
}

double master_margin(const struct master_lp *master, wide attacks) {
    double shares[LEVELS_MAX];
    return (double)attacks - (double)master->attacks / table_shares(master, shares);
}

void master_prices(const struct master_lp *master, wide scale, wide *prices) {
    const double *duals = master->simplex.duals;
    double total = 0x1p-200;
    for (int level = 0; level < master->levels; level++)
        total += at_least_zero(-duals[level]);
    wide price = 0;
    for (int level = master->levels - 1; level >= 0; level--) {
        price += (wide)(at_least_zero(-duals[level]) / total * (double)scale) /
                 master->instance->reach[level];
        prices[level] = price;
    }
}

/* Writes a target's row of the solution, and how far the rows that it combines lie from it. Sums
 * are of differences from one of them, so that rounding spares what they have in common. */
static void combine_rows(const struct master_lp *master, int target, const double *shares,
                         struct fractional *fractional) {
    const struct bounce_instance *instance = master->instance;
    fractional->spreads[target] = 0;
    for (size_t cell = row_start(instance, target); cell < row_start(instance, target + 1);
         cell++) {
        wide first = -1;
        double offset = 0;
        for (int place = 0; place < master->levels; place++)
            if (shares[place] > 0) {
                wide grains = master->basis[place]->table[cell];
                if (first < 0)
                    first = grains;
                offset += shares[place] * wide_to_double(grains - first);
            }
        wide mean = fractional->grains[cell] = wide_max(0, first + (wide)offset);
        for (int place = 0; place < master->levels; place++)
            if (shares[place] > 0)
                fractional->spreads[target] +=
                    wide_max(0, master->basis[place]->table[cell] - mean);
    }
}

/* Lays the shares of `equals` targets end to end, table by table, and cuts out those of one. */
static void cut_shares(const double *shares, int count, int equals, int which, double *own) {
    double end = -which;
    for (int i = 0; i < count; i++) {
        double start = end;
        end += shares[i] * equals;
        own[i] = (end < 1 ? end : 1) - (start > 0 ? start : 0);
    }
}

void master_solution(const struct master_lp *master, bool apart, struct fractional *fractional,
                     struct budget *budget) {
    const struct bounce_instance *instance = master->instance;
    double shares[LEVELS_MAX];
    double own[LEVELS_MAX];
    table_shares(master, shares);
    for (int first = 0, end = 1; first < instance->target_count; first = end++) {
        while (apart && end < instance->target_count && repeats_target(instance, end))
            end++;
        for (int target = first; target < end; target++) {
            cut_shares(shares, master->levels, end - first, target - first, own);
            combine_rows(master, target, own, fractional);
        }
    }
    budget_spend(budget, (int64_t)table_size(instance) * master->levels * CELL_WORK);
}
