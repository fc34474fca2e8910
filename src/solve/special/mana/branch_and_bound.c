/* Branch and bound: settle the casts of one item, and solve what is left. This does what core_dp.c
 * cannot: it uncovers a factor that only some items share, and works on numbers of any size.
 *
 * Counts are tried outward from the LP's. The LP bound is convex in the count, so each direction
 * ends at the first count that cannot beat the incumbent. The other items deal only multiples of
 * their common factor, so counts that leave no such total are jumped over. Two items thus take a
 * few steps, whatever their size; each further one multiplies the steps by the counts worth trying.
 */
#include "solve/common/arithmetic.h"
#include "solve/special/mana/methods.h"

/* The branching rule. Designers write round numbers and a few odd ones. Those are settled first, so
 * that the rest can be divided by their factor, or get the cardinality bound if armor has shifted
 * them all. Among equals, the item that is dearest to change comes first. */

/* A pattern may have ODD_MAX odd items. Among so few, some sample nearly always has none. */
enum { SAMPLES_MAX = 16, ODD_MAX = 8 };

enum { WORK_PER_SAMPLE = 40, WORK_PER_PENALTY = 20 };

/* Round damage is `shift` plus a multiple of `period`. */
struct damage_pattern {
    wide period, shift;
    int odd; /* the items that do not follow it */
};

static bool is_round(struct damage_pattern pattern, const struct knapsack_item *item) {
    return residue(item->damage - pattern.shift, pattern.period) == 0;
}

/* The pattern of a few neighbours from `first` on: two for a plain factor, three for a shifted one.
 */
static struct damage_pattern sample(const struct knapsack *knapsack, int first, bool is_shifted) {
    wide a = knapsack->items[first].damage;
    wide b = knapsack->items[(first + 1) % knapsack->count].damage;
    wide c = knapsack->items[(first + 2) % knapsack->count].damage;
    if (!is_shifted)
        return (struct damage_pattern){.period = wide_gcd(a, b)};
    return (struct damage_pattern){wide_gcd(a < b ? b - a : a - b, a < c ? c - a : a - c),
                                   .shift = a};
}

/* A pattern of all items but a few; its period is 1 if there is none. The shorter the period, the
 * fewer those must be, since many odd items make up any remainder cheaply. */
static struct damage_pattern find_pattern(const struct knapsack *knapsack, bool is_shifted,
                                          struct budget *budget) {
    struct damage_pattern best = {.period = 1, .odd = ODD_MAX + 1};
    wide shortest = is_shifted ? CARDINALITY_PERIOD_MIN : 1;
    int most_odd = (knapsack->count - (is_shifted ? 4 : 1)) / 2;
    for (int first = 0; first < knapsack->count && first < SAMPLES_MAX && most_odd > 0; first++) {
        struct damage_pattern pattern = sample(knapsack, first, is_shifted);
        int seen = 0;
        for (; pattern.period > shortest && seen < knapsack->count && pattern.odd < best.odd;
             seen++)
            pattern.odd += !is_round(pattern, &knapsack->items[seen]);
        budget_spend(budget, WORK_PER_SAMPLE + 4 * (int64_t)seen);
        if (pattern.odd > 0 && pattern.odd < best.odd && pattern.odd <= most_odd &&
            pattern.period >= wide_max(shortest + pattern.odd, 1 << pattern.odd))
            best = pattern;
    }
    return best;
}

/* About the reduced cost of moving two casts in the cheaper direction. This only guides the search.
 */
static double penalty(const struct knapsack_item *item, wide casts, double rate) {
    double worth = 2 * rate * (double)item->damage;
    double more =
        (double)cost_next(item->cost, casts) + (double)cost_next(item->cost, casts + 1) - worth;
    if (casts == 0)
        return more;
    double fewer = worth - (double)cost_next(item->cost, casts - 1) -
                   (double)cost_next(item->cost, wide_max(0, casts - 2));
    return casts == item->uses || fewer < more ? fewer : more;
}

/* The item to settle next. Any choice is correct; a good one has few counts worth trying. */
static int branching_item(const struct knapsack *knapsack, const struct knapsack_lp *lp,
                          struct budget *budget) {
    budget_spend(budget, WORK_PER_PENALTY * (int64_t)knapsack->count);
    struct damage_pattern pattern = find_pattern(knapsack, false, budget);
    if (pattern.period == 1)
        pattern = find_pattern(knapsack, true, budget);
    double rate = (double)lp->break_cost / (double)knapsack->items[lp->break_item].damage;
    int best = -1;
    double highest = 0;
    for (int i = 0; i < knapsack->count; i++) {
        if (pattern.period > 1 && is_round(pattern, &knapsack->items[i]))
            continue;
        double reduced_cost = penalty(&knapsack->items[i], lp->casts[i], rate);
        if (best < 0 || reduced_cost > highest) {
            best = i;
            highest = reduced_cost;
        }
    }
    return best;
}

enum {
    DEPTH_MAX = 1000,  /* of the recursion, which the stack must hold */
    FREE_FAILURES = 2, /* tries that may fail before they are rationed */
    WORK_PER_COUNT = 150,
    WORK_PER_ITEM = 50,
    LONG_SLOWDOWN = 2, /* of arithmetic past 64 bits */
};

/* Gives parts to cardinality_search, but lets its failures waste only about half of the work. */
struct tries {
    int64_t patience; /* the work of one try */
    int64_t resume;   /* budget->spent from which the next may be made */
    bool incomplete;  /* a part was passed over, for lack of stack or memory */
};

/* A part whose item `item` is being settled. */
struct branch_node {
    struct mana_search *search;
    const struct knapsack *part;
    const struct knapsack_lp *lp;
    int item;
    wide factor; /* of the other items' damage */
    struct tries *tries;
    int depth;
};

enum outcome {
    SEARCHED,  /* this count holds no better solution */
    RANGE_END, /* nor does any count beyond it */
    STOPPED,
};

static bool branch(struct branch_node node);

/* Whether the bound rules out a better solution. One that is too large counts as a solution of that
 * cost. */
static bool is_fathomed(struct mana_search *search, const struct knapsack_lp *lp) {
    if (lp->bound == COST_TOO_LARGE)
        incumbent_accept(&search->incumbent, COST_TOO_LARGE);
    return lp->bound >= search->incumbent.score;
}

bool lp_bound_settles(struct mana_search *search, const struct knapsack *part,
                      const struct knapsack_lp *lp) {
    bool fits = part->items[lp->break_item].damage - lp->missing <= part->overkill;
    if (fits && wide_add(lp->cost, lp->break_cost) < search->incumbent.score) {
        lp->casts[lp->break_item]++;
        mana_search_offer(search, part, lp->casts);
        lp->casts[lp->break_item]--;
    }
    return is_fathomed(search, lp);
}

/* Whether a try shows that `rest` holds no better solution. */
static bool try_core_dp(const struct branch_node *node, const struct knapsack *rest,
                        const struct knapsack_lp *lp) {
    struct mana_search *search = node->search;
    struct tries *tries = node->tries;
    int64_t start = search->work->budget.spent;
    if (tries->patience == 0 || start < tries->resume)
        return false;
    wide bound = cardinality_search(search, rest, lp, tries->patience);
    if (bound >= search->incumbent.score)
        return true;
    tries->resume += 2 * (search->work->budget.spent - start);
    return false;
}

/* Searches what a settled count leaves. `unmoved` says that it is the LP's count: unless a
 * factor comes to light, cardinality_search would then only fail as it did before. */
static enum outcome search_rest(const struct branch_node *node, struct knapsack *rest,
                                bool unmoved) {
    struct mana_search *search = node->search;
    struct knapsack_lp lp;
    if (!knapsack_lp_solve(rest, search->work, &lp) || is_fathomed(search, &lp))
        return RANGE_END;
    rest->overkill = affordable_overkill(rest, &lp, search->incumbent.score);
    wide factor = knapsack_presolve(rest);
    if (factor == 0 || !knapsack_lp_solve(rest, search->work, &lp) ||
        lp_bound_settles(search, rest, &lp))
        return SEARCHED;
    if (rest->count > 2 && (factor > 1 || !unmoved) && try_core_dp(node, rest, &lp))
        return SEARCHED;
    struct branch_node child = {search, rest, &lp, .tries = node->tries, node->depth + 1};
    return branch(child) ? SEARCHED : STOPPED;
}

static enum outcome try_count(const struct branch_node *node, wide casts) {
    struct mana_search *search = node->search;
    const struct knapsack_item *item = &node->part->items[node->item];
    struct knapsack rest = *node->part;
    rest.count--;
    rest.need -= casts * item->damage;
    rest.spent = wide_add(rest.spent, cost_total(item->cost, casts));
    if (rest.need <= 0) {
        struct knapsack alone = {.items = &node->part->items[node->item], .count = 1};
        if (-rest.need <= rest.overkill)
            mana_search_offer(search, &alone, &casts);
        return RANGE_END;
    }
    struct arena_mark mark = arena_mark(search->work->scratch);
    rest.items = ARENA_TRY(search->work->scratch, struct knapsack_item, rest.count);
    if (!rest.items || node->depth == DEPTH_MAX) {
        node->tries->incomplete = true;
        arena_release(search->work->scratch, mark);
        return SEARCHED;
    }
    for (int i = 0; i < rest.count; i++)
        rest.items[i] = node->part->items[i + (i >= node->item)];
    search->casts[item->skill] = casts;
    enum outcome outcome = search_rest(node, &rest, casts == node->lp->casts[node->item]);
    search->casts[item->skill] = 0;
    arena_release(search->work->scratch, mark);
    return outcome;
}

/* The counts from the LP's count down, or those above it. */
struct count_range {
    wide next, left; /* the nearest count not tried, and how many there are from it on */
    int stride;      /* 1 or -1 */
};

/* Moves on to the nearest count that leaves a total which the other items can deal. */
static void skip_misfits(const struct branch_node *node, struct count_range *range) {
    wide damage = node->part->items[node->item].damage;
    wide overkill = affordable_overkill(node->part, node->lp, node->search->incumbent.score);
    wide misfits = first_landing(range->next * damage - node->part->need, range->stride * damage,
                                 node->factor, overkill);
    misfits = wide_min(misfits, range->left);
    range->next += range->stride * misfits;
    range->left -= misfits;
}

/* One item alone never gets here: it is presolved to 1 damage, and its bound is a solution. */
static bool branch(struct branch_node node) {
    const struct knapsack *part = node.part;
    struct budget *budget = &node.search->work->budget;
    assert(part->count > 1);
    node.item = branching_item(part, node.lp, budget);
    for (int i = 0; i < part->count && node.factor != 1; i++)
        if (i != node.item)
            node.factor = wide_gcd(part->items[i].damage, node.factor);
    wide middle = node.lp->casts[node.item];
    wide radius = proximity_radius(part);
    struct count_range down = {middle, wide_min(middle, radius) + 1, -1};
    struct count_range up = {middle + 1, wide_min(part->items[node.item].uses - middle, radius), 1};
    int64_t work = WORK_PER_COUNT + WORK_PER_ITEM * (int64_t)part->count;
    if (part->need > INT64_MAX || node.lp->break_cost > INT64_MAX / radius)
        work *= LONG_SLOWDOWN;
    while (node.lp->bound < node.search->incumbent.score) {
        if (!budget_spend(budget, work))
            return false;
        skip_misfits(&node, &down);
        skip_misfits(&node, &up);
        bool goes_up = down.left == 0 || (up.left > 0 && up.next - middle <= middle - down.next);
        struct count_range *range = goes_up ? &up : &down;
        if (range->left == 0)
            break;
        enum outcome outcome = try_count(&node, range->next);
        if (outcome == STOPPED)
            return false;
        range->next += range->stride;
        if (outcome == RANGE_END)
            range->left = 0;
        else
            range->left--;
    }
    return true;
}

bool knapsack_branch_and_bound(struct mana_search *search, const struct knapsack *part,
                               const struct knapsack_lp *lp, int64_t patience) {
    struct tries tries = {patience, search->work->budget.spent - 2 * patience * FREE_FAILURES,
                          false};
    return branch((struct branch_node){search, part, lp, .tries = &tries}) && !tries.incomplete;
}
