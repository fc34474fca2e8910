/* A limited discrepancy search (Harvey and Ginsberg) in machine words. It settles most rows in less
 * time than it would take to set prices.
 *
 * All targets share one defence, so T attacks deal a known total, and what it exceeds the HP by is
 * all that can go to overkill. Small targets have few good rows, so they choose first, near their
 * share of each level. But a target whose share would be more than T hits goes before them, and
 * takes the weakest T that kill it. The last takes the best of what is left. Rows come in passes
 * that allow ever more distance and overkill, so a search that ends within its steps is a proof. */
#include "solve/special/bounce/methods.h"

/* The most targets, levels and bits of HP or damage. Within them, sums fit 64 bits and the whole
 * tree is one small struct. */
enum { TARGETS_MAX = 200, SHORT_CHAIN = 8, AMOUNT_BITS = 40 };

/* The totals that hits can deal are listed up to 64 times this. Larger HP is left as it is. */
enum { SUM_WORDS = 64 };

/* The search is only a short cut, so it soon gives way to column generation. */
enum { FIRST_STEPS = 1000, STEPS_PER_TARGET = 100, STEP_WORK = 12 };

/* A target's first pass keeps this near to its share, and each later one goes this many times as
 * far. The overkill doubles, and also gains this part of the distance, so that it can leave 0. */
enum { FIRST_DISTANCE = 2, DISTANCE_GROWTH = 4, DISTANCE_PER_OVERKILL = 8 };

struct tree {
    int levels;                      /* that deal damage */
    int64_t damage[SHORT_CHAIN + 1]; /* per level, and then 0 for a miss */
    int64_t left[SHORT_CHAIN];       /* the hits not yet given */
    int64_t attacks;
    int64_t steps; /* left; below 0 once the search is cut short */
    int64_t hp[TARGETS_MAX];
    int64_t rows[TARGETS_MAX][SHORT_CHAIN + 1];
};

/* How far a row may lie from the target's share, and how much it may overkill. */
struct leeway {
    int64_t distance, overkill;
};

/* The choice of one target's row. */
struct row_node {
    int target;
    int first, last; /* the targets that are open after it */
    bool is_large;
    int64_t spare;                   /* for the overkill of it and of those */
    int64_t supply[SHORT_CHAIN + 1]; /* the damage that is left from each level on */
    struct leeway pass, tried;
    bool clipped; /* the pass left rows out */
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t divide_up(int64_t a, int64_t b) {
    assert(b > 0);
    return a <= 0 ? 0 : (a + b - 1) / b;
}

bool depth_first_suits(const struct bounce_instance *instance) {
    const struct bounce_target *largest = &instance->targets[instance->target_count - 1];
    for (const struct bounce_target *other = instance->targets; other < largest; other++)
        if (other->damage != largest->damage)
            return false;
    return instance->target_count <= TARGETS_MAX && instance->levels <= SHORT_CHAIN &&
           (largest->hp | largest->damage[0]) >> AMOUNT_BITS == 0;
}

/* Gives `turns` to the strongest hits left from `level` on. Returns their damage. */
static int64_t take_strongest(const struct tree *tree, int level, int64_t turns, int64_t *row) {
    int64_t damage = 0;
    for (; level < tree->levels; level++) {
        row[level] = least(turns, tree->left[level]);
        turns -= row[level];
        damage += row[level] * tree->damage[level];
    }
    row[level] = turns;
    return damage;
}

/* The fewest hits of a level with which the weaker ones can deal the rest; more than `turns` if
 * no number will do. Each takes the place of the weakest. */
static int64_t fewest_hits(const struct tree *tree, int level, int64_t hp, int64_t turns) {
    int64_t row[SHORT_CHAIN + 1];
    hp -= take_strongest(tree, level + 1, turns, row);
    int64_t hits = 0;
    for (int weaker = tree->levels; weaker > level && hp > 0; weaker--) {
        int64_t gain = tree->damage[level] - tree->damage[weaker];
        int64_t swaps = gain * row[weaker] < hp ? row[weaker] : divide_up(hp, gain);
        hits += swaps;
        hp -= swaps * gain;
    }
    return hp > 0 ? turns + 1 : hits;
}

static bool rest_die(struct tree *tree, int first, int last, int64_t spare);

/* Completes the row with the weakest level, and goes on to the other targets. */
static bool end_row(struct tree *tree, struct row_node *node, int64_t hp, int64_t distance) {
    int64_t *row = tree->rows[node->target];
    int level = tree->levels - 1;
    row[level] = divide_up(hp, tree->damage[level]);
    int64_t overkill = row[level] * tree->damage[level] - hp;
    if (overkill > node->pass.overkill) {
        node->clipped |= overkill <= node->spare;
        return false;
    }
    if (overkill <= node->tried.overkill && distance <= node->tried.distance)
        return false;
    for (level = 0; level < tree->levels; level++)
        tree->left[level] -= row[level];
    bool found = rest_die(tree, node->first, node->last, node->spare - overkill);
    for (level = 0; level < tree->levels; level++)
        tree->left[level] += row[level];
    return found;
}

/* The offsets 0, 1, -1, 2, -2 and so on. */
static int64_t next_outward(int64_t away) {
    return away > 0 ? -away : 1 - away;
}

/* Tries the counts of a level, outward from its share. `distance` is that of the levels before. */
static bool try_counts(struct tree *tree, struct row_node *node, int level, int64_t hp,
                       int64_t turns, int64_t distance) {
    int64_t damage = tree->damage[level];
    int64_t low = fewest_hits(tree, level, hp, turns);
    int64_t high = least(least(turns, tree->left[level]), divide_up(hp, damage));
    int64_t centre = low;
    if (!node->is_large && low < high) {
        double share = (double)hp * (double)tree->left[level] / (double)node->supply[level];
        centre = share < (double)low ? low : least(high, (int64_t)(share + 0.5));
    }
    for (int64_t away = 0, tries = high - low + 1; tries > 0; away = next_outward(away)) {
        int64_t count = centre + away;
        if (count < low || count > high)
            continue;
        tries--;
        int64_t further = distance + (away < 0 ? -away : away);
        if (further > node->pass.distance || --tree->steps < 0) {
            node->clipped = true;
            return false;
        }
        tree->rows[node->target][level] = count;
        int64_t rest = hp - count * damage;
        if (level + 2 == tree->levels
                ? end_row(tree, node, rest, further)
                : try_counts(tree, node, level + 1, rest, turns - count, further))
            return true;
    }
    return false;
}

/* Whether the hits that are left can kill the targets from `first` to `last`. */
static bool rest_die(struct tree *tree, int first, int last, int64_t spare) {
    if (first == last)
        return take_strongest(tree, 0, tree->attacks, tree->rows[last]) >= tree->hp[last];
    struct row_node node;
    node.supply[tree->levels] = 0;
    int64_t hits = 0;
    for (int level = tree->levels - 1; level >= 0; level--) {
        node.supply[level] = node.supply[level + 1] + tree->left[level] * tree->damage[level];
        hits += tree->left[level];
    }
    node.is_large = (wide)tree->hp[last] * hits > (wide)tree->attacks * node.supply[0];
    node.target = node.is_large ? last : first;
    node.first = first + !node.is_large;
    node.last = last - node.is_large;
    node.spare = spare;
    node.tried = (struct leeway){-1, -1};
    node.pass = (struct leeway){FIRST_DISTANCE, least(spare, 2 * spare / (last - first + 1))};
    do {
        node.clipped = false;
        if (try_counts(tree, &node, 0, tree->hp[node.target], tree->attacks, 0))
            return true;
        node.tried = node.pass;
        node.pass.distance = least(DISTANCE_GROWTH * node.pass.distance, INT32_MAX);
        node.pass.overkill =
            least(spare, 2 * node.pass.overkill + node.tried.distance / DISTANCE_PER_OVERKILL);
    } while (node.clipped && tree->steps >= 0);
    return false;
}

/* One word of the set of totals that hits can deal, from the words before it. */
static uint64_t next_sums(const struct tree *tree, const uint64_t *sums, int64_t word) {
    uint64_t bits = word == 0;
    for (int level = 0; level < tree->levels; level++) {
        int64_t from = word - (tree->damage[level] >> 6);
        int64_t shift = tree->damage[level] & 63;
        if (from >= 0 && from < word)
            bits |= sums[from] << shift;
        if (from > 0 && shift > 0)
            bits |= sums[from - 1] >> (64 - shift);
        for (shift = tree->damage[level]; shift < 64; shift *= 2)
            bits |= bits << shift;
    }
    return bits;
}

/* Raises each small HP to the next total that hits can deal: that overkill is certain. */
static void round_up_hp(struct tree *tree, int count) {
    uint64_t sums[SUM_WORDS];
    for (int word = 0, target = 0; word < SUM_WORDS && target < count; word++) {
        sums[word] = next_sums(tree, sums, word);
        if (sums[word] == UINT64_MAX)
            return;
        for (; target < count && tree->hp[target] >> 6 <= word; target++) {
            int64_t *hp = &tree->hp[target];
            if (*hp < 64 * (int64_t)word)
                *hp = 64 * (int64_t)word;
            uint64_t later = sums[word] >> (*hp & 63);
            if (later == 0)
                break;
            *hp += __builtin_ctzll(later);
        }
    }
}

/* The k largest targets get at most the k first hits of each attack. */
static wide largest_first_bound(const struct tree *tree, const struct bounce_instance *instance) {
    int64_t bound = 0;
    int64_t hp = 0;
    int64_t damage = 0;
    for (int k = 0, level = 0; k < instance->target_count; k++) {
        if (level < tree->levels && k == instance->reach[level])
            level++;
        hp += tree->hp[instance->target_count - 1 - k];
        damage += tree->damage[level];
        if (hp > bound * damage)
            bound = divide_up(hp, damage);
    }
    return bound;
}

static bool all_die(struct tree *tree, const struct bounce_instance *instance, int64_t attacks) {
    int64_t spare = 0;
    tree->attacks = attacks;
    for (int level = 0; level < tree->levels; level++) {
        tree->left[level] = attacks * level_width(instance, level);
        spare += tree->left[level] * tree->damage[level];
    }
    for (int target = 0; target < instance->target_count; target++)
        spare -= tree->hp[target];
    assert(spare >= 0);
    return rest_die(tree, 0, instance->target_count - 1, spare);
}

static void accept_rows(struct bounce_search *search, const struct tree *tree) {
    struct bounce_table *table = table_new(search);
    for (int target = 0; target < search->instance->target_count; target++)
        for (int level = 0; level < tree->levels; level++)
            table->counts[row_start(search->instance, target) + (size_t)level] =
                tree->rows[target][level];
    bounce_search_accept(search, table, tree->attacks);
}

void depth_first_search(struct bounce_search *search) {
    const struct bounce_instance *instance = search->instance;
    struct incumbent *incumbent = &search->incumbent;
    const wide *damage = instance->targets[0].damage;
    struct tree *tree = ARENA_NEW(search->work->scratch, struct tree, 1);
    int levels = 0;
    for (; levels < instance->levels && damage[levels] > 0; levels++)
        tree->damage[levels] = (int64_t)damage[levels];
    tree->damage[levels] = 0;
    tree->levels = levels;
    for (int target = 0; target < instance->target_count; target++)
        tree->hp[target] = (int64_t)instance->targets[target].hp;
    if (tree->damage[levels - 1] > 1)
        round_up_hp(tree, instance->target_count);
    incumbent_tighten(incumbent, largest_first_bound(tree, instance));
    int64_t steps = FIRST_STEPS + STEPS_PER_TARGET * (int64_t)instance->target_count;
    tree->steps = steps;
    while (incumbent_is_open(incumbent) && tree->steps >= 0) {
        assert(levels > 1); /* with one, that bound is the first table's */
        if (all_die(tree, instance, (int64_t)incumbent->bound))
            accept_rows(search, tree);
        else if (--tree->steps >= 0)
            incumbent_tighten(incumbent, incumbent->bound + 1);
    }
    budget_spend(&search->work->budget, (steps - tree->steps) * STEP_WORK);
}
