/* Each cast gives its strongest hit to the foe that needs most, and so on down, which keeps the
 * foes level and the chains long. A repeated part of the order is aimed once for many repeats: as
 * many as leave every foe half of its HP, found by halving and doubling. Nobody dies in such a
 * stride, so it is legal, and the plan grows with the logarithm of the HP.
 *
 * A crowd is instead finished off in runs that each kill someone, one item a foe.
 *
 * Cost: a few foes looked at for each hit of the written plan. */
#include "solve/group/greedy_targeting.h"

#include "solve/group/deal.h"

enum {
    WINDOW = 8, /* foes that a hit is weighed on */
    /* Past either of these, the rest of the fight is played in runs, of at most RUN_HITS hits. */
    ITEMS_MAX = 200000,
    STRIDES_WORK = 400000000,
    RUN_HITS = 32,
    HIT_WORK = 150,
};

/* No foe outlives this many hits. */
#define TIMES_MAX DECIMAL_VALUE_MAX

enum stride_result { TOO_MANY, USELESS, PLAYED };

struct aimer {
    const struct pack *pack;
    struct work *work;
    decimal *left;   /* per foe: HP */
    double *weights; /* per foe: how much one HP of it counts */
    double *wants;   /* per foe: its HP, so weighted */
    int *ranking;    /* the living foes, who wants most first */
    int living;
    bool *taken; /* per foe: by the cast in hand */
    int *picks;  /* per hit of that cast */
    wide *casts; /* per skill */
    wide spent;
    int items;
    int64_t
        strides_end; /* in work spent. It is not the budget, so more effort gives the same plan */
};

static double worth(const struct aimer *aimer, int foe, decimal hp) {
    return (double)hp * aimer->weights[foe];
}

/* Where the foe belongs in the ranking. */
static int rank_of(const struct aimer *aimer, int foe) {
    int low = 0;
    for (int high = aimer->living; low < high;) {
        int middle = (low + high) / 2;
        int other = aimer->ranking[middle];
        double lead = aimer->wants[other] - aimer->wants[foe];
        if (lead > 0 || (lead == 0 && other < foe))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void enter(struct aimer *aimer, int foe) {
    aimer->wants[foe] = worth(aimer, foe, aimer->left[foe]);
    int *at = aimer->ranking + rank_of(aimer, foe);
    memmove(at + 1, at, (size_t)(aimer->ranking + aimer->living++ - at) * sizeof *at);
    *at = foe;
}

static void hurt(struct aimer *aimer, int foe, decimal damage) {
    int *at = aimer->ranking + rank_of(aimer, foe);
    memmove(at, at + 1, (size_t)(aimer->ranking + --aimer->living - at) * sizeof *at);
    aimer->left[foe] -= damage;
    if (aimer->left[foe] > 0)
        enter(aimer, foe);
    aimer->work->budget.spent += HIT_WORK + aimer->living / 8;
}

static decimal dealt(const struct aimer *aimer, int skill, int position, int foe) {
    return pack_dealt(aimer->pack, aimer->pack->scenario->skills[skill].hits[position], foe);
}

/* The best foe for a hit among those not taken, from rank `first` on. How much of the hit's
 * value is used counts for far more than how much the foe wants. */
static int pick_foe(const struct aimer *aimer, const struct hit *hit, int first) {
    int pick = aimer->ranking[first];
    double best = 0;
    for (int rank = first; rank < aimer->living && (rank < first + WINDOW || best == 0); rank++) {
        int foe = aimer->ranking[rank];
        decimal damage = wide_min(pack_dealt(aimer->pack, hit->damage, foe), aimer->left[foe]);
        double used = worth(aimer, foe, damage) / ((double)hit->value + 1);
        double gain = aimer->wants[foe] * used * used * used * used;
        if (!aimer->taken[foe] && gain > best) {
            pick = foe;
            best = gain;
        }
        aimer->work->budget.spent += 25;
        if (hit->value == 0)
            break;
    }
    return pick;
}

/* Fills in `picks` for a cast. Returns its hits: at most `length`, of which the last hurts. */
static int pick_foes(struct aimer *aimer, int skill, int length) {
    int hit_count = aimer->pack->scenario->skills[skill].hit_count;
    length = (int)wide_min(length, wide_min(hit_count, aimer->living));
    int first = 0;
    for (int i = 0; i < hit_count; i++) {
        const struct hit *hit = &aimer->pack->hits[skill][i];
        if (hit->position >= length)
            continue;
        while (aimer->taken[aimer->ranking[first]])
            first++;
        aimer->picks[hit->position] = pick_foe(aimer, hit, first);
        aimer->taken[aimer->picks[hit->position]] = true;
    }
    for (int at = 0; at < length; at++)
        aimer->taken[aimer->picks[at]] = false;
    while (length > 0 && dealt(aimer, skill, length - 1, aimer->picks[length - 1]) == 0)
        length--;
    return length;
}

/* What `times` more casts of a skill cost, or with `times` below 0, give back. */
static decimal cost_of(const struct aimer *aimer, int index, wide times) {
    const struct scenario *scenario = aimer->pack->scenario;
    const struct skill *skill = &scenario->skills[index];
    struct price price = {skill->cost, skill->step, skill->max_cost};
    if (scenario->mana == NO_LIMIT)
        return 0;
    return price_total(price, aimer->casts[index] + times) -
           price_total(price, aimer->casts[index]);
}

static bool can_cast(const struct aimer *aimer, int skill, wide times) {
    const struct scenario *scenario = aimer->pack->scenario;
    return times <= scenario->skills[skill].uses - aimer->casts[skill] && times <= TIMES_MAX &&
           cost_of(aimer, skill, times) <= scenario->mana - aimer->spent;
}

/* Plays a step `times` times, or takes that back if `times` is below 0. */
static void play(struct aimer *aimer, int skill, const int *foes, int length, wide times) {
    for (int at = 0; at < length; at++)
        hurt(aimer, foes[at], dealt(aimer, skill, at, foes[at]) * times);
    aimer->spent += cost_of(aimer, skill, times);
    aimer->casts[skill] += times;
}

static void play_plan(struct aimer *aimer, const struct plan *plan, wide times) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        if (plan_is_group(item))
            play_plan(aimer, &item->group, times * item->count);
        else
            play(aimer, item->skill, item->targets, item->target_count, times * item->count);
    }
}

/* Adds `count` casts of a skill to a plan that is played `times` times, unless it is of no use.
 * False if that is too many at once. */
static bool aim_step(struct aimer *aimer, int skill, wide count, wide times, struct plan *plan) {
    int length = can_cast(aimer, skill, 1) ? pick_foes(aimer, skill, LIST_MAX) : 0;
    times = wide_mul(times, count);
    if (length == 0)
        return true;
    if (!can_cast(aimer, skill, times))
        return false;
    for (int at = 0; at < length && times > 1; at++) {
        int foe = aimer->picks[at];
        if (wide_mul(dealt(aimer, skill, at, foe), times) > aimer->left[foe] / 2)
            return false;
    }
    play(aimer, skill, aimer->picks, length, times);
    plan_add_step(aimer->work->keep, plan, skill, aimer->picks, length, count);
    return true;
}

/* The same for any item. Where it fails, `plan` still holds what was played. */
static bool aim_at_once(struct aimer *aimer, const struct plan_item *item, wide count, wide times,
                        struct plan *plan) {
    if (!plan_is_group(item))
        return aim_step(aimer, item->skill, count, times, plan);
    struct plan block = {0};
    bool fits = true;
    for (int i = 0; i < item->group.length && fits; i++) {
        const struct plan_item *part = &item->group.items[i];
        fits = aim_at_once(aimer, part, part->count, wide_mul(times, count), &block);
    }
    plan_add_group(aimer->work->keep, plan, block, count);
    return fits;
}

static int items_in(const struct plan *plan) {
    int items = plan->length;
    for (int i = 0; i < plan->length; i++)
        items += items_in(&plan->items[i].group);
    return items;
}

static bool aim_item(struct aimer *aimer, const struct plan_item *item, struct plan *plan);

/* Adds one repeat of a group, aimed piece by piece. False if none of it was of use. */
static bool aim_by_piece(struct aimer *aimer, const struct plan *group, struct plan *plan) {
    bool useful = false;
    for (int i = 0; i < group->length; i++)
        useful = aim_item(aimer, &group->items[i], plan) || useful;
    return useful;
}

/* Adds `stride` repeats of the item, or nothing if they are too many at once. */
static enum stride_result aim_stride(struct aimer *aimer, const struct plan_item *item, wide stride,
                                     struct plan *plan) {
    if (stride == 1 && plan_is_group(item))
        return aim_by_piece(aimer, &item->group, plan) ? PLAYED : USELESS;
    struct arena_mark mark = arena_mark(aimer->work->keep);
    struct plan part = {0};
    if (!aim_at_once(aimer, item, stride, 1, &part)) {
        play_plan(aimer, &part, -1);
        arena_release(aimer->work->keep, mark);
        return TOO_MANY;
    }
    aimer->items += items_in(&part);
    plan_add_group(aimer->work->keep, plan, part, 1);
    return part.length > 0 ? PLAYED : USELESS;
}

/* Adds the item with all its repeats. False if it was of no use. */
static bool aim_item(struct aimer *aimer, const struct plan_item *item, struct plan *plan) {
    wide left = item->count;
    wide stride = left;
    while (left > 0 && aimer->living > 0 && aimer->items < ITEMS_MAX &&
           aimer->work->budget.spent < aimer->strides_end) {
        aimer->work->budget.spent += HIT_WORK;
        stride = wide_min(stride, left);
        enum stride_result result = aim_stride(aimer, item, stride, plan);
        if (result == USELESS)
            break;
        left -= result == PLAYED ? stride : 0;
        stride = result == PLAYED ? 2 * stride : stride / 2;
    }
    return left < item->count;
}

/* Casts a skill for as long as it can, in runs that end when a foe dies. */
static void aim_runs(struct aimer *aimer, int skill, struct plan *plan) {
    for (int length;
         can_cast(aimer, skill, 1) && (length = pick_foes(aimer, skill, RUN_HITS)) > 0;) {
        wide times = TIMES_MAX;
        for (int at = 0; at < length; at++) {
            decimal damage = dealt(aimer, skill, at, aimer->picks[at]);
            if (damage > 0)
                times = wide_min(times, wide_div_up(aimer->left[aimer->picks[at]], damage));
        }
        while (!can_cast(aimer, skill, times))
            times /= 2;
        play(aimer, skill, aimer->picks, length, times);
        plan_add_step(aimer->work->keep, plan, skill, aimer->picks, length, times);
    }
}

/* The skill that deals most when it is cast alone, again and again. */
static int best_alone(const struct duel *duel) {
    const struct move *best = duel->moves;
    for (const struct move *move = best; move < duel->moves + duel->move_count; move++)
        if ((double)move->damage / (double)move->cooldown >
            (double)best->damage / (double)best->cooldown)
            best = move;
    return best->skill;
}

static struct aimer aimer_new(const struct pack *pack, struct work *work) {
    struct aimer aimer = {
        .pack = pack,
        .work = work,
        .strides_end = work->budget.spent + STRIDES_WORK,
        .left = ARENA_NEW(work->scratch, decimal, pack->size),
        .weights = ARENA_NEW(work->scratch, double, pack->size),
        .wants = ARENA_NEW(work->scratch, double, pack->size),
        .ranking = ARENA_NEW(work->scratch, int, pack->size),
        .taken = ARENA_ZERO(work->scratch, bool, pack->size),
        .picks = ARENA_NEW(work->scratch, int, pack->size),
        .casts = ARENA_ZERO(work->scratch, wide, pack->scenario->skill_count),
    };
    decimal first_hit = 0;
    for (int i = 0; i < pack->duel.move_count; i++)
        first_hit = wide_max(first_hit, pack->scenario->skills[pack->duel.moves[i].skill].hits[0]);
    for (int i = 0; i < pack->size; i++) {
        aimer.weights[i] = (double)pack->foes[i].need / (double)pack->foes[i].hp;
        /* A foe that only later hits can hurt must die while others still carry them. */
        if (pack_dealt(pack, first_hit, i) == 0)
            aimer.weights[i] *= 0x1p80;
        aimer.left[i] = pack->foes[i].hp;
        enter(&aimer, i);
    }
    return aimer;
}

/* Ends the plan with runs. It is empty if somebody survives those. */
static struct plan finished(struct aimer *aimer, struct plan plan) {
    const struct duel *duel = &aimer->pack->duel;
    aim_runs(aimer, best_alone(duel), &plan);
    for (int i = 0; i < duel->move_count && aimer->living > 0; i++)
        aim_runs(aimer, duel->moves[i].skill, &plan);
    return aimer->living == 0 ? plan : (struct plan){0};
}

/* Aims `first`, then `order` over and over. */
static struct plan aim(const struct pack *pack, struct work *work, const struct plan *first,
                       const struct plan *order) {
    struct aimer aimer = aimer_new(pack, work);
    struct plan plan = {0};
    if (aim_by_piece(&aimer, first, &plan))
        aim_item(&aimer, &(struct plan_item){.group = *order, .count = TIMES_MAX}, &plan);
    return finished(&aimer, plan);
}

/* Aiming the strongest hits first leaves the weak ones to finish the foes off, with less waste. */
static struct plan aim_strongest_first(const struct pack *pack, struct work *work,
                                       const struct plan *order) {
    if (pack->rising || plan_casts(order) > DEAL_CASTS_MAX)
        return (struct plan){0};
    struct plan sorted = deal_sorted(pack, work, order);
    struct plan aimed = aim(pack, work, &sorted, order);
    return plan_casts(&aimed) <= DEAL_CASTS_MAX ? deal_out(pack, work, &aimed, order)
                                                : (struct plan){0};
}

void aim_order(const struct pack *pack, struct work *work, struct best *best,
               const struct plan *order) {
    for (int way = 0; way < 2 && !best_is_proven(best); way++) {
        struct arena_mark kept = arena_mark(work->keep);
        struct arena_mark mark = arena_mark(work->scratch);
        struct plan plan =
            way == 0 ? aim(pack, work, order, order) : aim_strongest_first(pack, work, order);
        if (plan.length == 0 || !pack_offer(pack, work, best, plan))
            arena_release(work->keep, kept);
        arena_release(work->scratch, mark);
    }
}

void aim_rest(const struct pack *pack, struct work *work, struct best *best,
              const struct plan *start, int skill) {
    struct arena_mark kept = arena_mark(work->keep);
    struct arena_mark mark = arena_mark(work->scratch);
    struct aimer aimer = aimer_new(pack, work);
    struct plan plan = {0};
    plan_add_group(work->keep, &plan, *start, 1);
    play_plan(&aimer, start, 1);
    aim_item(&aimer, &(struct plan_item){.skill = skill, .count = TIMES_MAX}, &plan);
    plan = finished(&aimer, plan);
    if (plan.length == 0 || !pack_offer(pack, work, best, plan))
        arena_release(work->keep, kept);
    arena_release(work->scratch, mark);
}
