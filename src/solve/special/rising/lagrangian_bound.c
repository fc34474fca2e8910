/* Put a price, which may be negative, on each cell. A target's hits must kill it with the last of
 * them, and the pricing problem gives the least price of any such pattern. A cast's hits go to
 * distinct targets from the start of its chain, and a matching gives the greatest price of any
 * cast. A real plan has the same hits whether they are counted by target or by cast, so casts that
 * are worth less than is due are too few. That holds for any prices, and is worked out in whole
 * numbers.
 *
 * The best prices are the duals of a linear program, solved by column generation. It blends
 * patterns for each target with attacks that supply those very hits, and minimises the casts, in
 * the given proportions. Unlike group/cutting_stock.c it names the targets of each attack, so it
 * can advise a search, but suits only small groups.
 *
 * Cost: some hundred pivots, and some dozen tables of HP x hits for each target. */
#include "solve/special/rising/methods.h"

#include "solve/common/simplex.h"
#include "solve/special/group/pricing_dp.h"

/* A dual of 1 is this much price; no dual counts for more than DUAL_MAX either way. */
#define PRICE_SCALE 0x1p36
#define DUAL_MAX 8192.0

/* The cost of leaving a target alive, which must be far above that of any artificial hit. */
#define SURVIVAL_COST (100 * DUAL_MAX)

/* The simplex's perturbation: a floor, and a part of the fight's size that a double still holds. */
#define PERTURBATION_MIN 1e-9
#define PERTURBATION_PER_HIT 1e-15

/* An attack that the solution makes less often than this is noise from the perturbation. */
#define ADVISED_TIMES_MIN 1e-4

/* Only a guard against cycling: the prices of any round give a true bound. */
enum { ROUNDS_MAX = 3000 };

enum { ROWS_MAX = RISING_CELLS_MAX + MATCHING_MAX + RISING_SKILLS_MAX };

/* A group has two targets or more, so one of them has at most this many cells. */
enum { TARGET_CELLS_MAX = RISING_CELLS_MAX / 2 };

struct attack_lp {
    const struct cells *cells;
    struct work *work;
    const wide *hp, *casts;
    double all_casts;
    /* Per target: about how many hits kill it. Dividing by it keeps the entries near 1. */
    double size[MATCHING_MAX];
    int living[MATCHING_MAX], living_count;
    /* Rows of the program, or -1. A cell has one only if it can hurt a living target. */
    int cell_row[RISING_CELLS_MAX], target_row[MATCHING_MAX], skill_row[RISING_SKILLS_MAX];
    struct simplex simplex;
    struct attack basis[ROWS_MAX]; /* per place; of length 0 if it holds no attack */
    int64_t price[RISING_CELLS_MAX];
    struct pricing_dp pricing;
};

bool cells_fill(struct cells *cells, const struct target_group *group) {
    *cells = (struct cells){.targets = group->size, .skills = group->surrogate.skill_count};
    assert(cells->targets >= 2);
    if (cells->targets > MATCHING_MAX || cells->skills > RISING_SKILLS_MAX)
        return false;
    for (int skill = 0; skill < cells->skills; skill++) {
        const struct skill *chain = group_chain(group, skill);
        cells->first_hit[skill + 1] = cells->first_hit[skill] + chain->hit_count;
        if (cells->first_hit[skill + 1] * cells->targets > RISING_CELLS_MAX)
            return false;
        for (int at = 0; at < chain->hit_count; at++)
            for (int target = 0; target < cells->targets; target++)
                cells->dealt[cell_of(cells, skill, at, target)] = wide_div(
                    group_dealt(group, chain->hits[at], target), group->targets[target].unit);
    }
    return true;
}

struct attack_lp *lagrangian_open(const struct cells *cells, struct work *work) {
    struct attack_lp *lp = ARENA_NEW(work->scratch, struct attack_lp, 1);
    lp->cells = cells;
    lp->work = work;
    lp->simplex = simplex_new(work->scratch, cell_count(cells) + cells->targets + cells->skills);
    return lp;
}

/* How far a skill's chain can get. */
static int reach(const struct attack_lp *lp, int skill) {
    int length = lp->cells->first_hit[skill + 1] - lp->cells->first_hit[skill];
    if (lp->casts[skill] == 0)
        return 0;
    return length < lp->living_count ? length : lp->living_count;
}

/* Adds a row that an artificial column fills at first. */
static int add_row(struct attack_lp *lp, double total, double cost) {
    assert(lp->simplex.rows < ROWS_MAX);
    lp->basis[lp->simplex.rows].length = 0;
    return simplex_add_row(&lp->simplex, total, cost);
}

/* Lists the living targets, and returns the sum of their sizes. */
static double size_up_targets(struct attack_lp *lp) {
    const struct cells *cells = lp->cells;
    lp->living_count = 0;
    double total = 0;
    for (int target = 0; target < cells->targets; target++) {
        assert(lp->hp[target] >= 0);
        if (lp->hp[target] == 0)
            continue;
        wide strongest = 1;
        for (int cell = target; cell < cell_count(cells); cell += cells->targets)
            strongest = wide_max(strongest, cells->dealt[cell]);
        lp->living[lp->living_count++] = target;
        lp->size[target] = (double)wide_div_up(lp->hp[target], strongest);
        total += lp->size[target];
    }
    return total;
}

static void start_program(struct attack_lp *lp) {
    const struct cells *cells = lp->cells;
    simplex_start(&lp->simplex, PERTURBATION_MIN + PERTURBATION_PER_HIT * size_up_targets(lp));
    lp->all_casts = 0;
    for (int i = 0; i < lp->living_count; i++) {
        int target = lp->living[i];
        lp->target_row[target] = add_row(lp, lp->size[target], SURVIVAL_COST);
    }
    for (int cell = 0; cell < cell_count(cells); cell++)
        lp->cell_row[cell] = -1;
    for (int skill = 0; skill < cells->skills; skill++) {
        lp->skill_row[skill] = add_row(lp, 0, 0);
        lp->all_casts += (double)lp->casts[skill];
        for (int i = 0; i < reach(lp, skill) * lp->living_count; i++) {
            int target = lp->living[i % lp->living_count];
            int cell = cell_of(cells, skill, i / lp->living_count, target);
            if (cells->dealt[cell] > 0)
                lp->cell_row[cell] = add_row(lp, 0, DUAL_MAX);
        }
    }
}

/* Offers the column in hand, and empties it. `attack` is NULL unless it is one. */
static bool offer(struct attack_lp *lp, double cost, const struct attack *attack) {
    int place = simplex_offer(&lp->simplex, cost, &lp->work->budget);
    if (place >= 0)
        lp->basis[place] = attack ? *attack : (struct attack){0};
    return place >= 0;
}

static void read_prices(struct attack_lp *lp) {
    for (int cell = 0; cell < cell_count(lp->cells); cell++) {
        double dual = lp->cell_row[cell] < 0 ? 0 : lp->simplex.duals[lp->cell_row[cell]];
        if (!(dual < DUAL_MAX))
            dual = DUAL_MAX;
        else if (dual < -DUAL_MAX)
            dual = -DUAL_MAX;
        lp->price[cell] = (int64_t)(dual * PRICE_SCALE);
        assert(lp->price[cell] >= -PRICE_MAX && lp->price[cell] <= PRICE_MAX);
    }
    lp->work->budget.spent += 2 * (int64_t)cell_count(lp->cells);
}

static inline int64_t price_of(const struct attack_lp *lp, const struct attack *attack) {
    int64_t price = 0;
    for (int at = 0; at < attack->length; at++)
        price += lp->price[cell_of(lp->cells, attack->skill, at, attack->targets[at])];
    return price;
}

/* Writes the skill's dearest attack, and returns its price. A chain may stop anywhere, and a cast
 * may be left out, so that is never below 0. */
static int64_t best_attack(const struct attack_lp *lp, int skill, struct attack *attack) {
    int64_t gains[MATCHING_MAX][MATCHING_MAX];
    struct matching matching = {.targets = lp->living_count};
    int64_t best = 0;
    *attack = (struct attack){.skill = skill};
    for (int at = 0; at < reach(lp, skill); at++) {
        for (int i = 0; i < matching.targets; i++)
            gains[at][i] = lp->price[cell_of(lp->cells, skill, at, lp->living[i])];
        int64_t value = matching_add(&matching, gains[at]);
        if (value <= best)
            continue;
        best = value;
        attack->length = at + 1;
        for (int hit = 0; hit <= at; hit++)
            attack->targets[hit] = (unsigned char)lp->living[matching.picks[hit]];
    }
    lp->work->budget.spent += 100 + 6 * (int64_t)matching.hits * matching.hits * matching.targets;
    assert(best == price_of(lp, attack));
    return best;
}

/* Artificial columns give or take a hit at a cost of DUAL_MAX, which keeps the duals within that.
 */
static bool offer_artificials(struct attack_lp *lp) {
    bool better = false;
    for (int cell = 0; cell < cell_count(lp->cells); cell++) {
        int row = lp->cell_row[cell];
        double dual = row < 0 ? 0 : lp->simplex.duals[row];
        if (dual > DUAL_MAX || dual < -DUAL_MAX) {
            simplex_put(&lp->simplex, row, dual > 0 ? 1 : -1);
            better = offer(lp, DUAL_MAX, NULL) || better;
        }
    }
    return better;
}

/* Offers each skill's best attack, and the columns that balance the casts. */
static bool offer_attacks(struct attack_lp *lp) {
    const struct cells *cells = lp->cells;
    for (int skill = 0; skill < cells->skills; skill++)
        simplex_put(&lp->simplex, lp->skill_row[skill], -(double)lp->casts[skill] / lp->all_casts);
    bool better = offer(lp, 1, NULL);
    better = offer_artificials(lp) || better;
    for (int skill = 0; skill < cells->skills; skill++) {
        simplex_put(&lp->simplex, lp->skill_row[skill], 1);
        better = offer(lp, 0, NULL) || better;
        struct attack attack;
        read_prices(lp);
        best_attack(lp, skill, &attack);
        simplex_put(&lp->simplex, lp->skill_row[skill], 1);
        for (int at = 0; at < attack.length; at++) {
            int row = lp->cell_row[cell_of(cells, skill, at, attack.targets[at])];
            if (row >= 0)
                simplex_put(&lp->simplex, row, 1);
        }
        better = offer(lp, 0, &attack) || better;
    }
    return better;
}

/* Adds what is due for a target to the dual, and offers its cheapest way to die. */
static bool offer_pattern(struct attack_lp *lp, int target, struct dual_bound *dual) {
    const struct cells *cells = lp->cells;
    struct pricing_dp *pricing = &lp->pricing;
    int cell_at[TARGET_CELLS_MAX] = {0};
    pricing->count = 0;
    for (int cell = target; cell < cell_count(cells); cell += cells->targets) {
        dual->relief[cell] = 0;
        if (lp->cell_row[cell] < 0)
            continue;
        cell_at[pricing->count] = cell;
        pricing->hits[pricing->count++] = (struct priced_hit){cells->dealt[cell], lp->price[cell]};
    }
    if (pricing->count == 0) {
        dual->hopeless = true;
        return false;
    }
    double times[TARGET_CELLS_MAX];
    pricing_prepare(pricing, lp->hp[target], &lp->work->budget);
    pricing_pattern(pricing, lp->hp[target], times);
    wide due = pricing_least(pricing, lp->hp[target]);
    dual->due += due;
    simplex_put(&lp->simplex, lp->target_row[target], 1);
    for (int i = 0; i < pricing->count; i++) {
        dual->relief[cell_at[i]] =
            due - pricing_least(pricing, lp->hp[target] - pricing->hits[i].damage);
        /* Where the table is exact, this hit and the cheapest rest are one of the patterns. */
        assert(pricing->tabled == 0 || dual->relief[cell_at[i]] <= pricing->hits[i].price);
        if (times[i] > 0)
            simplex_put(&lp->simplex, lp->cell_row[cell_at[i]], -times[i] / lp->size[target]);
    }
    return offer(lp, 0, NULL);
}

static void read_advice(const struct attack_lp *lp, struct dual_bound *dual) {
    for (int place = 0; place < lp->simplex.rows; place++) {
        struct advice advice = {lp->basis[place], lp->simplex.amounts[place]};
        if (advice.attack.length == 0 || !(advice.times > ADVISED_TIMES_MIN) ||
            dual->advice_count == ADVICE_MAX)
            continue;
        int at = dual->advice_count++;
        for (; at > 0 && dual->advice[at - 1].times < advice.times; at--)
            dual->advice[at] = dual->advice[at - 1];
        dual->advice[at] = advice;
    }
}

wide dual_bound_slack(const struct dual_bound *dual, const wide *casts, int skills) {
    if (dual->hopeless)
        return -1;
    wide slack = -dual->due;
    for (int skill = 0; skill < skills; skill++) {
        assert(casts[skill] >= 0 && dual->value[skill] >= 0);
        slack = wide_add(slack, wide_mul(casts[skill], dual->value[skill]));
    }
    return slack;
}

void lagrangian_solve(struct attack_lp *lp, const wide *hp, const wide *casts, bool to_the_end,
                      struct dual_bound *dual) {
    const struct cells *cells = lp->cells;
    lp->hp = hp;
    lp->casts = casts;
    start_program(lp);
    assert(lp->living_count > 0 && lp->all_casts > 0);
    dual->hopeless = false;
    dual->advice_count = 0;
    struct budget *budget = &lp->work->budget;
    int64_t pricing_work = 0;
    bool better = true;
    for (int round = 0; better && round < ROUNDS_MAX; round++) {
        /* Attacks and patterns get about equal work. */
        int64_t until = budget->spent + pricing_work;
        do
            better = offer_attacks(lp);
        while (better && budget->spent < until);
        int64_t pricing_start = budget->spent;
        /* The bound is true only if values and dues are at the same prices. */
        read_prices(lp);
        struct attack attack;
        for (int skill = 0; skill < cells->skills; skill++)
            dual->value[skill] = best_attack(lp, skill, &attack);
        dual->due = 0;
        for (int i = 0; i < lp->living_count; i++)
            better = offer_pattern(lp, lp->living[i], dual) || better;
        pricing_work = budget->spent - pricing_start;
        if (dual->hopeless || !budget_spend(budget, 0) ||
            (!to_the_end && dual_bound_slack(dual, casts, cells->skills) < 0))
            return;
    }
    read_advice(lp, dual);
}
