/* Branch and bound: settle the casts of one item, and solve what is left. This does what offsets.c
 * cannot: it uncovers a factor that only some items share, and works on numbers of any size.
 *
 * Counts are tried outward from the relaxed one. The relaxed cost is convex in the count, so a side
 * ends at the first count that cannot beat the best mix. The other items deal only multiples of
 * their common factor, so counts that leave no such total are jumped over. Two items thus take a
 * few steps, whatever their size; each further one multiplies the steps by the counts worth trying.
 */
#include "solve/mana/branch_and_bound.h"

#include "solve/common/arithmetic.h"
#include "solve/mana/branching_rule.h"
#include "solve/mana/cardinality_bound.h"

enum {
    DEPTH_MAX = 1000,
    FREE_FAILURES = 2,
    WORK_PER_COUNT = 150,
    WORK_PER_ITEM = 50,
    LONG_SLOWDOWN = 2, /* of arithmetic past 64 bits */
};

/* Gives parts to tilt_search, but lets its failures waste only about half of the work. */
struct tries {
    int64_t patience; /* the work of one try */
    int64_t resume;   /* budget->spent from which the next may be made */
};

/* A part whose item `item` is being settled. */
struct split {
    struct hunt *hunt;
    const struct shop *part;
    const struct relaxed *relaxed;
    int item;
    wide factor; /* of the other items' damage */
    struct tries *tries;
    int depth;
};

enum outcome {
    SEARCHED, /* this count holds no better mix */
    SIDE_END, /* nor does any count beyond it */
    STOPPED,
};

static bool search(struct split split);

/* Whether the bound rules out a better mix. One that is too large counts as a mix of that cost. */
static bool is_hopeless(struct hunt *hunt, const struct relaxed *relaxed) {
    if (relaxed->bound == COST_TOO_LARGE)
        hunt->cost = wide_min(hunt->cost, COST_TOO_LARGE);
    return relaxed->bound >= hunt->cost;
}

bool split_is_needless(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed) {
    bool fits = part->items[relaxed->pivot].damage - relaxed->missing <= part->overkill;
    if (fits && wide_add(relaxed->cost, relaxed->price) < hunt->cost) {
        relaxed->casts[relaxed->pivot]++;
        hunt_offer(hunt, part, relaxed->casts);
        relaxed->casts[relaxed->pivot]--;
    }
    return is_hopeless(hunt, relaxed);
}

/* Whether a try shows that `rest` holds no better mix. */
static bool try_offsets(const struct split *split, const struct shop *rest,
                        const struct relaxed *relaxed) {
    struct hunt *hunt = split->hunt;
    struct tries *tries = split->tries;
    int64_t start = hunt->work->budget.spent;
    if (tries->patience == 0 || start < tries->resume)
        return false;
    if (tilt_search(hunt, rest, relaxed, tries->patience) >= hunt->cost)
        return true;
    tries->resume += 2 * (hunt->work->budget.spent - start);
    return false;
}

/* Searches what a settled count leaves. `unmoved` says that it is the relaxed count: unless a
 * factor comes to light, tilt_search would then only fail as it did before. */
static enum outcome search_rest(const struct split *split, struct shop *rest, bool unmoved) {
    struct hunt *hunt = split->hunt;
    struct relaxed relaxed;
    if (!relax(rest, hunt->work, &relaxed) || is_hopeless(hunt, &relaxed))
        return SIDE_END;
    rest->overkill = relaxed_overkill(rest, &relaxed, hunt->cost);
    wide factor = shop_tighten(rest);
    if (factor == 0 || !relax(rest, hunt->work, &relaxed) ||
        split_is_needless(hunt, rest, &relaxed))
        return SEARCHED;
    if (rest->count > 2 && (factor > 1 || !unmoved) && try_offsets(split, rest, &relaxed))
        return SEARCHED;
    struct split deeper = {hunt, rest, &relaxed, .tries = split->tries, split->depth + 1};
    return search(deeper) ? SEARCHED : STOPPED;
}

static enum outcome try_count(const struct split *split, wide casts) {
    struct hunt *hunt = split->hunt;
    const struct item *item = &split->part->items[split->item];
    struct shop rest = *split->part;
    rest.count--;
    rest.need -= casts * item->damage;
    rest.spent = wide_add(rest.spent, price_total(item->price, casts));
    if (rest.need <= 0) {
        struct shop alone = {.items = &split->part->items[split->item], .count = 1};
        if (-rest.need <= rest.overkill)
            hunt_offer(hunt, &alone, &casts);
        return SIDE_END;
    }
    struct arena_mark mark = arena_mark(hunt->work->scratch);
    rest.items = ARENA_TRY(hunt->work->scratch, struct item, rest.count);
    if (!rest.items)
        return STOPPED;
    for (int i = 0; i < rest.count; i++)
        rest.items[i] = split->part->items[i + (i >= split->item)];
    hunt->casts[item->skill] = casts;
    enum outcome outcome = search_rest(split, &rest, casts == split->relaxed->casts[split->item]);
    hunt->casts[item->skill] = 0;
    arena_release(hunt->work->scratch, mark);
    return outcome;
}

/* The counts on one side of the relaxed count. */
struct side {
    wide next, left; /* the nearest count not tried, and how many there are from it on */
    int stride;      /* 1 or -1 */
};

/* Moves on to the nearest count that leaves a total which the other items can deal. */
static void skip_misfits(const struct split *split, struct side *side) {
    wide damage = split->part->items[split->item].damage;
    wide overkill = relaxed_overkill(split->part, split->relaxed, split->hunt->cost);
    wide misfits = first_landing(side->next * damage - split->part->need, side->stride * damage,
                                 split->factor, overkill);
    misfits = wide_min(misfits, side->left);
    side->next += side->stride * misfits;
    side->left -= misfits;
}

/* The part has two items or more: one alone is tightened to 1 damage, and its bound is a mix. */
static bool search(struct split split) {
    const struct shop *part = split.part;
    struct budget *budget = &split.hunt->work->budget;
    if (split.depth == DEPTH_MAX)
        return false;
    split.item = pick_item(part, split.relaxed, budget);
    for (int i = 0; i < part->count && split.factor != 1; i++)
        if (i != split.item)
            split.factor = wide_gcd(part->items[i].damage, split.factor);
    wide middle = split.relaxed->casts[split.item];
    wide radius = shop_radius(part);
    struct side down = {middle, wide_min(middle, radius) + 1, -1};
    struct side up = {middle + 1, wide_min(part->items[split.item].uses - middle, radius), 1};
    int64_t work = WORK_PER_COUNT + WORK_PER_ITEM * (int64_t)part->count;
    work *= part->need > INT64_MAX || split.relaxed->price > INT64_MAX / radius ? LONG_SLOWDOWN : 1;
    while (split.relaxed->bound < split.hunt->cost) {
        if (!budget_spend(budget, work))
            return false;
        skip_misfits(&split, &down);
        skip_misfits(&split, &up);
        bool goes_up = down.left == 0 || (up.left > 0 && up.next - middle <= middle - down.next);
        struct side *side = goes_up ? &up : &down;
        if (side->left == 0)
            break;
        enum outcome outcome = try_count(&split, side->next);
        if (outcome == STOPPED)
            return false;
        side->next += side->stride;
        side->left = outcome == SIDE_END ? 0 : side->left - 1;
    }
    return true;
}

bool split_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                  int64_t patience) {
    struct tries tries = {patience, hunt->work->budget.spent - 2 * patience * FREE_FAILURES};
    return search((struct split){hunt, part, relaxed, .tries = &tries});
}
