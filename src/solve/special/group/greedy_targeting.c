/* Each cast gives its strongest hit to the target that needs most, and so on down, which keeps the
 * targets level and the chains long. A repeated part of the order is aimed once for many repeats:
 * as many as leave every target half of its HP, found by halving and doubling. Nobody dies in such
 * a stride, so it is legal, and the plan grows with the logarithm of the HP.
 *
 * A crowd is instead finished off in runs that each kill someone, one item a target.
 *
 * Cost: a few targets looked at for each hit of the written plan. */
#include "solve/special/group/methods.h"

enum {
    WINDOW = 8, /* targets that a hit is weighed on */
    /* Past either of these, the rest of the fight is played in runs, of at most RUN_HITS hits. */
    ITEMS_MAX = 200000,
    STRIDES_WORK = 400000000,
    RUN_HITS = 32,
    HIT_WORK = 150,
    ALONE_MAX = 16, /* the most skills that are each tried alone */
};

/* No target outlives this many hits. */
#define TIMES_MAX DECIMAL_VALUE_MAX

/* A weight that puts a target before all others, whatever their HP. */
#define URGENT 0x1p80

enum stride_result { TOO_MANY, USELESS, PLAYED };

struct greedy {
    const struct target_group *group;
    struct work *work;
    decimal *left;   /* per target: HP */
    double *weights; /* per target: how much one HP of it counts */
    double *wants;   /* per target: its HP, so weighted */
    int *ranking;    /* the living targets, who wants most first */
    int living;
    bool ranked;  /* false while a given start is played */
    bool *picked; /* per target: by the cast in hand */
    int *picks;   /* per hit of that cast */
    wide *casts;  /* per id */
    wide spent;
    int items;
    /* In work spent. It is not the budget, so more effort gives the same plan. */
    int64_t strides_end;
};

static double worth(const struct greedy *greedy, int target, decimal hp) {
    return (double)hp * greedy->weights[target];
}

/* Where the target belongs in the ranking. */
static int rank_of(const struct greedy *greedy, int target) {
    int low = 0;
    for (int high = greedy->living; low < high;) {
        int middle = (low + high) / 2;
        int other = greedy->ranking[middle];
        double lead = greedy->wants[other] - greedy->wants[target];
        if (lead > 0 || (lead == 0 && other < target))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void enter(struct greedy *greedy, int target) {
    greedy->wants[target] = worth(greedy, target, greedy->left[target]);
    int *at = greedy->ranking + rank_of(greedy, target);
    memmove(at + 1, at, (size_t)(greedy->ranking + greedy->living - at) * sizeof *at);
    greedy->living++;
    *at = target;
}

static void hurt(struct greedy *greedy, int target, decimal damage) {
    greedy->left[target] -= damage;
    greedy->work->budget.spent += greedy->ranked ? HIT_WORK + greedy->living / 8 : HIT_WORK / 5;
    if (!greedy->ranked)
        return;
    int *at = greedy->ranking + rank_of(greedy, target);
    greedy->living--;
    memmove(at, at + 1, (size_t)(greedy->ranking + greedy->living - at) * sizeof *at);
    if (greedy->left[target] > 0)
        enter(greedy, target);
}

static decimal dealt(const struct greedy *greedy, int id, int position, int target) {
    return group_dealt(greedy->group, greedy->group->scenario->player.skills[id].hits[position],
                       target);
}

/* The best target for a hit among those not picked, from rank `first` on. How much of the hit's
 * value is used counts for far more than how much the target wants. */
static int pick_target(const struct greedy *greedy, const struct hit *hit, int first) {
    int pick = greedy->ranking[first];
    double best = 0;
    for (int rank = first; rank < greedy->living && (rank < first + WINDOW || best == 0); rank++) {
        int target = greedy->ranking[rank];
        decimal damage =
            wide_min(group_dealt(greedy->group, hit->damage, target), greedy->left[target]);
        double used = worth(greedy, target, damage) / ((double)hit->value + 1);
        double gain = greedy->wants[target] * used * used * used * used;
        if (!greedy->picked[target] && gain > best) {
            pick = target;
            best = gain;
        }
        greedy->work->budget.spent += 25;
        if (hit->value == 0)
            break;
    }
    return pick;
}

/* Fills in `picks` for a cast. Returns its hits: at most `length`, of which the last hurts. */
static int pick_targets(struct greedy *greedy, int id, int length) {
    int hit_count = greedy->group->scenario->player.skills[id].hit_count;
    length = (int)wide_min(length, wide_min(hit_count, greedy->living));
    int first = 0;
    for (int i = 0; i < hit_count; i++) {
        const struct hit *hit = &greedy->group->hits[id][i];
        if (hit->position >= length)
            continue;
        while (greedy->picked[greedy->ranking[first]])
            first++;
        greedy->picks[hit->position] = pick_target(greedy, hit, first);
        greedy->picked[greedy->picks[hit->position]] = true;
    }
    for (int at = 0; at < length; at++)
        greedy->picked[greedy->picks[at]] = false;
    while (length > 0 && dealt(greedy, id, length - 1, greedy->picks[length - 1]) == 0)
        length--;
    return length;
}

/* What `times` more casts of a skill cost, or with `times` below 0, give back. */
static decimal cost_of(const struct greedy *greedy, int id, wide times) {
    const struct scenario *scenario = greedy->group->scenario;
    struct cost cost = skill_cost(&scenario->player.skills[id]);
    if (scenario->player.mana == NO_LIMIT)
        return 0;
    return cost_total(cost, greedy->casts[id] + times) - cost_total(cost, greedy->casts[id]);
}

static bool can_cast(const struct greedy *greedy, int id, wide times) {
    const struct scenario *scenario = greedy->group->scenario;
    return times <= scenario->player.skills[id].uses - greedy->casts[id] && times <= TIMES_MAX &&
           cost_of(greedy, id, times) <= scenario->player.mana - greedy->spent;
}

/* Plays a step `times` times, or takes that back if `times` is below 0. */
static void play(struct greedy *greedy, int id, const int *targets, int length, wide times) {
    for (int at = 0; at < length; at++)
        hurt(greedy, targets[at], dealt(greedy, id, at, targets[at]) * times);
    greedy->spent += cost_of(greedy, id, times);
    greedy->casts[id] += times;
}

static void play_plan(struct greedy *greedy, const struct plan *plan, wide times) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        if (plan_is_group(item))
            play_plan(greedy, &item->group, times * item->count);
        else
            play(greedy, item->skill, item->targets, item->target_count, times * item->count);
    }
}

/* Adds `count` casts of a skill to a plan that is played `times` times, unless it is of no use.
 * False if that is too many at once. */
static bool aim_step(struct greedy *greedy, int id, wide count, wide times, struct plan *plan) {
    int length = can_cast(greedy, id, 1) ? pick_targets(greedy, id, LIST_MAX) : 0;
    times = wide_mul(times, count);
    if (length == 0)
        return true;
    if (!can_cast(greedy, id, times))
        return false;
    for (int at = 0; at < length && times > 1; at++) {
        int target = greedy->picks[at];
        if (wide_mul(dealt(greedy, id, at, target), times) > greedy->left[target] / 2)
            return false;
    }
    play(greedy, id, greedy->picks, length, times);
    plan_add_step(greedy->work->keep, plan, id, greedy->picks, length, count);
    return true;
}

/* The same for any item. Where it fails, `plan` still holds what was played. */
static bool aim_at_once(struct greedy *greedy, const struct plan_item *item, wide count, wide times,
                        struct plan *plan) {
    if (!plan_is_group(item))
        return aim_step(greedy, item->skill, count, times, plan);
    struct plan block = {0};
    bool fits = true;
    for (int i = 0; i < item->group.length && fits; i++) {
        const struct plan_item *part = &item->group.items[i];
        fits = aim_at_once(greedy, part, part->count, wide_mul(times, count), &block);
    }
    plan_add_group(greedy->work->keep, plan, block, count);
    return fits;
}

static int items_in(const struct plan *plan) {
    int items = plan->length;
    for (int i = 0; i < plan->length; i++)
        items += items_in(&plan->items[i].group);
    return items;
}

static bool aim_item(struct greedy *greedy, const struct plan_item *item, struct plan *plan);

/* Adds one repeat of a block, aimed piece by piece. False if none of it was of use. */
static bool aim_by_piece(struct greedy *greedy, const struct plan *block, struct plan *plan) {
    bool useful = false;
    for (int i = 0; i < block->length; i++)
        useful = aim_item(greedy, &block->items[i], plan) || useful;
    return useful;
}

/* Adds `stride` repeats of the item, or nothing if they are too many at once. */
static enum stride_result aim_stride(struct greedy *greedy, const struct plan_item *item,
                                     wide stride, struct plan *plan) {
    if (stride == 1 && plan_is_group(item))
        return aim_by_piece(greedy, &item->group, plan) ? PLAYED : USELESS;
    struct arena_mark mark = arena_mark(greedy->work->keep);
    struct plan part = {0};
    if (!aim_at_once(greedy, item, stride, 1, &part)) {
        play_plan(greedy, &part, -1);
        arena_release(greedy->work->keep, mark);
        return TOO_MANY;
    }
    greedy->items += items_in(&part);
    plan_add_group(greedy->work->keep, plan, part, 1);
    return part.length > 0 ? PLAYED : USELESS;
}

/* Adds the item with all its repeats. False if it was of no use. */
static bool aim_item(struct greedy *greedy, const struct plan_item *item, struct plan *plan) {
    wide left = item->count;
    wide stride = left;
    while (left > 0 && greedy->living > 0 && greedy->items < ITEMS_MAX &&
           greedy->work->budget.spent < greedy->strides_end) {
        greedy->work->budget.spent += HIT_WORK;
        stride = wide_min(stride, left);
        enum stride_result result = aim_stride(greedy, item, stride, plan);
        if (result == USELESS)
            break;
        if (result == PLAYED) {
            left -= stride;
            stride *= 2;
        } else {
            stride /= 2;
        }
    }
    return left < item->count;
}

/* Casts a skill for as long as it can, in runs that end when a target dies. */
static void aim_runs(struct greedy *greedy, int id, struct plan *plan) {
    for (int length;
         can_cast(greedy, id, 1) && (length = pick_targets(greedy, id, RUN_HITS)) > 0;) {
        wide times = TIMES_MAX;
        for (int at = 0; at < length; at++) {
            decimal damage = dealt(greedy, id, at, greedy->picks[at]);
            if (damage > 0)
                times = wide_min(times, wide_div_up(greedy->left[greedy->picks[at]], damage));
        }
        while (!can_cast(greedy, id, times))
            times /= 2;
        play(greedy, id, greedy->picks, length, times);
        plan_add_step(greedy->work->keep, plan, id, greedy->picks, length, times);
    }
}

/* The id of the skill that deals most when it is cast alone, again and again. */
static int best_alone(const struct single *surrogate) {
    const struct single_skill *best = surrogate->skills;
    for (const struct single_skill *skill = best;
         skill < surrogate->skills + surrogate->skill_count; skill++)
        if ((double)skill->damage / (double)skill->cooldown >
            (double)best->damage / (double)best->cooldown)
            best = skill;
    return best->id;
}

static struct greedy greedy_new(const struct target_group *group, struct work *work,
                                const double *weights) {
    struct greedy greedy = {
        .group = group,
        .work = work,
        .strides_end = work->budget.spent + STRIDES_WORK,
        .left = ARENA_NEW(work->scratch, decimal, group->size),
        .weights = ARENA_NEW(work->scratch, double, group->size),
        .wants = ARENA_NEW(work->scratch, double, group->size),
        .ranking = ARENA_NEW(work->scratch, int, group->size),
        .picked = ARENA_ZERO(work->scratch, bool, group->size),
        .picks = ARENA_NEW(work->scratch, int, group->size),
        .casts = ARENA_ZERO(work->scratch, wide, group->scenario->player.skill_count),
    };
    decimal first_hit = 0;
    for (int i = 0; i < group->surrogate.skill_count; i++)
        first_hit = wide_max(first_hit,
                             group->scenario->player.skills[group->surrogate.skills[i].id].hits[0]);
    for (int i = 0; i < group->size; i++) {
        greedy.weights[i] = weights ? weights[i] : 1;
        /* A target that only later hits can hurt must die while others still carry them. */
        if (group_dealt(group, first_hit, i) == 0)
            greedy.weights[i] *= URGENT;
        greedy.left[i] = group->targets[i].hp;
    }
    return greedy;
}

/* Plays `start`, aims `order` over and over, and ends with runs. Offers that if it kills. */
static void offer_play(struct greedy greedy, struct incumbent *incumbent, const struct plan *start,
                       const struct plan *order) {
    const struct single *surrogate = &greedy.group->surrogate;
    struct arena_mark kept = arena_mark(greedy.work->keep);
    struct plan plan = {0};
    plan_add_group(greedy.work->keep, &plan, *start, 1);
    play_plan(&greedy, start, 1);
    greedy.ranked = true;
    for (int i = 0; i < greedy.group->size; i++)
        if (greedy.left[i] > 0)
            enter(&greedy, i);
    if (aim_by_piece(&greedy, order, &plan))
        aim_item(&greedy, &(struct plan_item){.group = *order, .count = TIMES_MAX}, &plan);
    aim_runs(&greedy, best_alone(surrogate), &plan);
    for (int i = 0; i < surrogate->skill_count && greedy.living > 0; i++)
        aim_runs(&greedy, surrogate->skills[i].id, &plan);
    if (greedy.living > 0 || !group_offer(greedy.group, greedy.work, incumbent, plan))
        arena_release(greedy.work->keep, kept);
}

void greedy_target_order(const struct target_group *group, struct work *work,
                         struct incumbent *incumbent, const struct plan *order,
                         const double *weights) {
    struct arena_mark mark = arena_mark(work->scratch);
    offer_play(greedy_new(group, work, weights), incumbent, &(struct plan){0}, order);
    arena_release(work->scratch, mark);
}

void greedy_target_rest(const struct target_group *group, struct work *work,
                        struct incumbent *incumbent, const struct plan *start) {
    for (int i = 0; i < group->surrogate.skill_count && i < ALONE_MAX; i++) {
        struct arena_mark mark = arena_mark(work->scratch);
        struct plan_item casts = {.skill = group->surrogate.skills[i].id, .count = TIMES_MAX};
        if (incumbent_is_open(incumbent) && !budget_over(&work->budget))
            offer_play(greedy_new(group, work, NULL), incumbent, start,
                       &(struct plan){&casts, 1, 1});
        arena_release(work->scratch, mark);
    }
}
