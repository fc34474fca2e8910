/* Column generation. The master program maximises the share of the group that dies. Its rows:
 * - per type, the patterns kill that share of its members;
 * - per level, the patterns take no more hits than the casts supply;
 * - per type with fewer members than a chain has hits, a cast hits each member once at most;
 * - per skill, the most casts; and the time and the pool.
 * Only a living target carries a chain, so where it rises no hit is left over, a cast may stop at
 * any level, and no more than the share may die. Those rows' slacks have a penalty.
 *
 * Cost: some hundred pivots, and some dozen rounds of pricing. */
#include "solve/special/group/cutting_stock.h"

#include "solve/common/method.h"
#include "solve/common/simplex.h"

/* A dual of 1, which is about that of a strong hit, is this price. */
#define PRICE_SCALE 0x1p36

/* The cost of a slack that should be 0. It also keeps prices above minus this many strong hits. */
#define PENALTY 256.0

/* An amount below this is noise from the perturbation. */
#define AMOUNT_MIN 1e-5

enum {
    /* A pivot costs the square of the rows. Leaving some of these out only weakens the bound. */
    REPEAT_ROWS_MAX = 192,
    /* A type needs such a row only if its size times the chain's hits is this part of the group. */
    LARGE_PARTS = 12,
    /* Guards against cycling, on rounds of pricing and on passes over the known columns in each.
       The prices of any round give a true bound. */
    ROUNDS_MAX = 1000,
    PASSES_MAX = 50,
    /* Old patterns are cheaper to offer than new ones to price. This holds a few for each type. */
    POOL_SIZE = 4 * TYPES_MAX,
};

/* What stands at a place in the basis, if it is neither a type's pattern nor a skill's casts. */
enum { NOTHING = -1 };

struct cutting_stock {
    const struct aggregate *aggregate;
    const struct single *surrogate;
    struct work *work;
    struct multipliers *multipliers;
    double size[TYPES_MAX]; /* about how many hits kill a member. It keeps entries near 1 */
    double total_size;
    /* The levels' rows come first. Then each type's and each skill's, from these on. */
    int type_row, skill_row, time_row, pool_row, rows;
    int *repeat_rows; /* per type and level; 0 for none */
    wide *caps;       /* per skill */
    wide ticks;
    struct simplex simplex;
    struct kill_pattern *basis; /* per place; its type is NOTHING unless it is a pattern */
    int *basis_skill;           /* per place */
    struct kill_pattern
        pool[POOL_SIZE]; /* the latest patterns, which also start the next solution */
    int pooled;
    struct stock_solution solution;
};

static void size_up_types(struct cutting_stock *stock) {
    const struct aggregate *aggregate = stock->aggregate;
    for (int type = 0; type < aggregate->type_count; type++) {
        int target = type_median(&aggregate->types[type]);
        wide strongest = 1;
        for (int level = 0; level < aggregate->level_count; level++)
            strongest = wide_max(strongest, aggregate_dealt(aggregate, level, target));
        stock->size[type] =
            (double)wide_div_up(group_hp_units(aggregate->group, target), strongest);
        stock->total_size += stock->size[type] * aggregate->types[type].count;
    }
}

static void number_rows(struct cutting_stock *stock) {
    const struct aggregate *aggregate = stock->aggregate;
    stock->type_row = aggregate->level_count;
    stock->skill_row = stock->type_row + aggregate->type_count;
    stock->time_row = stock->skill_row + stock->surrogate->skill_count;
    stock->pool_row = stock->time_row + 1;
    stock->rows = stock->pool_row + 1;
    for (int i = 0; i < aggregate->type_count * aggregate->level_count; i++) {
        const struct hit_level *level = &aggregate->levels[i % aggregate->level_count];
        int hits = group_chain_length(aggregate->group, level->skill) - level->position;
        int type = i / aggregate->level_count;
        /* A target that is a small part of a crowd can leave a cast's other hits to the rest. */
        bool is_large = stock->size[type] * hits * LARGE_PARTS >= stock->total_size;
        if ((level->rises || (level->position == 0 && is_large)) &&
            aggregate->types[type].count < hits && stock->rows <= stock->pool_row + REPEAT_ROWS_MAX)
            stock->repeat_rows[i] = stock->rows++;
    }
}

static struct kill_pattern *patterns_new(struct arena *arena, struct kill_pattern *patterns,
                                         int count, int levels) {
    for (int i = 0; i < count; i++)
        patterns[i].times = ARENA_NEW(arena, double, levels);
    return patterns;
}

struct cutting_stock *cutting_stock_open(const struct target_group *group, struct work *work) {
    const struct aggregate *aggregate =
        method_is_on(work, "group/cutting-stock") ? aggregate_new(group, work) : NULL;
    if (!aggregate)
        return NULL;
    struct arena *arena = work->scratch;
    int levels = aggregate->level_count;
    int skills = group->surrogate.skill_count;
    struct cutting_stock *stock = ARENA_NEW(arena, struct cutting_stock, 1);
    *stock = (struct cutting_stock){.aggregate = aggregate,
                                    .surrogate = &group->surrogate,
                                    .work = work,
                                    .multipliers = multipliers_new(aggregate, work),
                                    .repeat_rows =
                                        ARENA_ZERO(arena, int, (aggregate->type_count * levels)),
                                    .caps = ARENA_NEW(arena, wide, skills)};
    size_up_types(stock);
    number_rows(stock);
    stock->simplex = simplex_new(arena, stock->rows);
    stock->basis = patterns_new(arena, ARENA_NEW(arena, struct kill_pattern, stock->rows),
                                stock->rows, levels);
    stock->basis_skill = ARENA_NEW(arena, int, stock->rows);
    patterns_new(arena, stock->pool, POOL_SIZE, levels);
    stock->solution =
        (struct stock_solution){.cut.values = ARENA_NEW(arena, wide, skills),
                                .multipliers = stock->multipliers,
                                .casts = ARENA_NEW(arena, double, skills),
                                .patterns = ARENA_NEW(arena, struct kill_pattern, stock->rows)};
    return stock;
}

static double slack_cost(const struct cutting_stock *stock, int row) {
    const struct aggregate *aggregate = stock->aggregate;
    bool exact = row < stock->type_row ? aggregate->levels[row].rises
                                       : row < stock->skill_row && aggregate->group->rising;
    return exact ? PENALTY : 0;
}

/* Each skill gets a sliver of a cast for free. Among the optimal duals, that picks those which
 * value the skills least, and so makes the surrogate hardest. */
static void start_master(struct cutting_stock *stock) {
    const struct aggregate *aggregate = stock->aggregate;
    struct simplex *simplex = &stock->simplex;
    double sliver = 1e-3 + 1e-11 * stock->total_size;
    simplex_start(simplex, sliver * 1e-5);
    for (int row = 0; row < stock->rows; row++) {
        simplex_add_row(simplex, 0, slack_cost(stock, row));
        stock->basis[row].type = stock->basis_skill[row] = NOTHING;
    }
    for (int level = 0; level < aggregate->level_count; level++)
        simplex->amounts[level] += sliver * aggregate->levels[level].count;
    for (int i = 0; i < aggregate->type_count * aggregate->level_count; i++)
        if (stock->repeat_rows[i]) {
            int type = i / aggregate->level_count;
            simplex->amounts[stock->repeat_rows[i]] += sliver * aggregate->types[type].count;
        }
    for (int skill = 0; skill < stock->surrogate->skill_count; skill++)
        simplex->amounts[stock->skill_row + skill] += (double)stock->caps[skill];
    simplex->amounts[stock->time_row] += stock->total_size;
    simplex->amounts[stock->pool_row] += stock->total_size;
}

/* Offers the column in hand, which is that of a pattern, of a skill's casts, or of neither. */
static bool offer(struct cutting_stock *stock, double cost, const struct kill_pattern *pattern,
                  int skill) {
    int place = simplex_offer(&stock->simplex, cost, &stock->work->budget);
    if (place < 0)
        return false;
    stock->basis_skill[place] = skill;
    stock->basis[place].type = pattern ? pattern->type : NOTHING;
    if (pattern)
        memcpy(stock->basis[place].times, pattern->times,
               (size_t)stock->aggregate->level_count * sizeof(double));
    return true;
}

/* Enters in the column in hand that a type takes `times[level]` hits of each level. A repeat row
 * counts the hits from its level to the end of the chain. */
static void take_hits(struct cutting_stock *stock, int type, const double *times, double scale) {
    const struct aggregate *aggregate = stock->aggregate;
    double later = 0;
    for (int level = aggregate->level_count - 1; level >= 0; level--) {
        int row = stock->repeat_rows[type * aggregate->level_count + level];
        later += times[level];
        simplex_put(&stock->simplex, level, times[level] * scale);
        simplex_put(&stock->simplex, row, row ? later * scale : 0);
        if (aggregate->levels[level].position == 0)
            later = 0;
    }
    stock->work->budget.spent += 4 * (int64_t)aggregate->level_count;
}

static bool offer_pattern(struct cutting_stock *stock, const struct kill_pattern *pattern) {
    take_hits(stock, pattern->type, pattern->times, 1 / stock->size[pattern->type]);
    simplex_put(&stock->simplex, stock->type_row + pattern->type, -1);
    return offer(stock, 0, pattern, NOTHING);
}

/* A target that a hit does not hurt can carry it for ever. */
static bool offer_free_carriers(struct cutting_stock *stock) {
    int levels = stock->aggregate->level_count;
    double times[HIT_LEVELS_MAX] = {0};
    bool better = false;
    for (int i = 0; i < stock->aggregate->type_count * levels; i++)
        if (stock->multipliers->immune[i] && stock->simplex.duals[i % levels] > 0) {
            times[i % levels] = 1;
            take_hits(stock, i / levels, times, 1);
            times[i % levels] = 0;
            better = offer(stock, 0, NULL, NOTHING) || better;
        }
    return better;
}

/* Offers casts of a skill whose chain goes as far as level `last`. Where the cost rises, the column
 * is the mean of the first casts: as many as are worth their mana at the present prices. */
static bool offer_casts(struct cutting_stock *stock, int skill, int last) {
    const struct aggregate *aggregate = stock->aggregate;
    const struct single_skill *own = &stock->surrogate->skills[skill];
    struct simplex *simplex = &stock->simplex;
    for (int level = aggregate->first_level[skill]; level <= last; level++) {
        simplex_put(simplex, level, -aggregate->levels[level].count);
        for (int type = 0; type < aggregate->type_count; type++) {
            int row = stock->repeat_rows[type * aggregate->level_count + level];
            simplex_put(simplex, row, row ? -aggregate->types[type].count : 0);
        }
    }
    simplex_put(simplex, stock->time_row,
                (double)own->cast * stock->total_size / ((double)stock->ticks + 1e-3));
    double per_mana = stock->total_size / ((double)stock->surrogate->pool + 1e-3);
    double mana_price = -simplex->duals[stock->pool_row] * per_mana;
    double affordable = mana_price > 0 ? -simplex_reduced_cost(simplex, 0) / mana_price : 0;
    wide cap = wide_max(stock->caps[skill], 1);
    wide casts = cap;
    if (mana_price > 0 && affordable < (double)cost_next(own->cost, cap - 1) &&
        own->cost.step > 0) {
        double paying = (affordable - (double)own->cost.first) / (double)own->cost.step + 1;
        casts = paying > 1 ? (wide)paying : 1;
    }
    simplex_put(simplex, stock->pool_row,
                (double)cost_total(own->cost, casts) / (double)casts * per_mana);
    simplex_put(simplex, stock->skill_row + skill, (double)cap / (double)casts);
    stock->work->budget.spent += 60 + 2 * (int64_t)aggregate->type_count;
    return offer(stock, 0, NULL, skill);
}

/* Offers every column that needs no pricing. */
static bool offer_known_columns(struct cutting_stock *stock) {
    const struct aggregate *aggregate = stock->aggregate;
    for (int type = 0; type < aggregate->type_count; type++)
        simplex_put(&stock->simplex, stock->type_row + type,
                    stock->size[type] * aggregate->types[type].count / stock->total_size);
    bool better = offer(stock, -1, NULL, NOTHING);
    for (int level = 0; level < aggregate->level_count; level++) {
        int skill = aggregate->levels[level].skill;
        if (aggregate->levels[level].rises || level + 1 == aggregate->first_level[skill + 1])
            better = offer_casts(stock, skill, level) || better;
    }
    for (int row = 0; row < stock->rows; row++) {
        simplex_put(&stock->simplex, row, 1);
        better = offer(stock, slack_cost(stock, row), NULL, NOTHING) || better;
    }
    for (int i = 0; i < stock->pooled && i < POOL_SIZE; i++)
        better = offer_pattern(stock, &stock->pool[i]) || better;
    return (aggregate->group->rising && offer_free_carriers(stock)) || better;
}

static int64_t row_price(const struct cutting_stock *stock, int row) {
    double price = -stock->simplex.duals[row] * PRICE_SCALE;
    double least = -slack_cost(stock, row) * PRICE_SCALE;
    if (!(price < (double)PRICE_MAX))
        price = (double)PRICE_MAX;
    return (int64_t)(price > least ? price : least);
}

static bool offer_new_patterns(struct cutting_stock *stock) {
    const struct aggregate *aggregate = stock->aggregate;
    struct multipliers *multipliers = stock->multipliers;
    for (int level = 0; level < aggregate->level_count; level++)
        multipliers->levels[level] = row_price(stock, level);
    for (int i = 0; i < aggregate->type_count * aggregate->level_count; i++)
        multipliers->repeats[i] =
            stock->repeat_rows[i] ? row_price(stock, stock->repeat_rows[i]) : 0;
    multipliers_settle(multipliers);
    bool better = false;
    for (int type = 0; type < aggregate->type_count; type++) {
        struct kill_pattern *pattern = &stock->pool[stock->pooled % POOL_SIZE];
        pattern->type = type;
        multipliers_pattern(multipliers, type, pattern->times);
        if (offer_pattern(stock, pattern)) {
            stock->pooled++;
            better = true;
        }
    }
    return better;
}

static void read_solution(struct cutting_stock *stock) {
    struct stock_solution *solution = &stock->solution;
    double killed[TYPES_MAX] = {0};
    memset(solution->casts, 0, (size_t)stock->surrogate->skill_count * sizeof(double));
    solution->pattern_count = 0;
    for (int place = 0; place < stock->rows; place++) {
        struct kill_pattern pattern = stock->basis[place];
        pattern.targets = stock->simplex.amounts[place];
        if (!(pattern.targets > AMOUNT_MIN && pattern.targets < 0x1p120))
            continue;
        if (stock->basis_skill[place] != NOTHING)
            solution->casts[stock->basis_skill[place]] += pattern.targets;
        if (pattern.type != NOTHING) {
            solution->patterns[solution->pattern_count++] = pattern;
            killed[pattern.type] += pattern.targets;
        }
    }
    for (int i = 0; i < solution->pattern_count; i++) {
        int type = solution->patterns[i].type;
        solution->patterns[i].targets *= stock->aggregate->types[type].count / killed[type];
    }
    multipliers_cut(stock->multipliers, &solution->cut);
}

const struct stock_solution *cutting_stock_solve(struct cutting_stock *stock, const int *counts,
                                                 wide ticks) {
    struct budget *budget = &stock->work->budget;
    stock->ticks = ticks;
    for (int skill = 0; skill < stock->surrogate->skill_count; skill++)
        stock->caps[skill] =
            counts ? counts[skill] : skill_casts_within(&stock->surrogate->skills[skill], ticks);
    start_master(stock);
    bool better = true;
    for (int round = 0; round < ROUNDS_MAX && better; round++) {
        int passes = 0;
        while (passes < PASSES_MAX && offer_known_columns(stock))
            passes++;
        better = offer_new_patterns(stock);
        budget_spend(budget, 0);
        if (budget_over(budget))
            return NULL;
    }
    read_solution(stock);
    return &stock->solution;
}
