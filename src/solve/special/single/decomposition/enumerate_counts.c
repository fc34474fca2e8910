/* An odometer over the skills, the most efficient first and high counts first, so that good vectors
 * come early. A choice of the first counts is dropped if the later skills cannot make up the
 * damage: neither by filling the time left with the best of them, nor by buying damage with the
 * time and mana left at fixed exchange rates. Both overestimate, so no vector that could do it is
 * lost.
 *
 * Cost: one pass over the later skills for each choice. */
#include "solve/special/single/decomposition/enumerate_counts.h"

#include "solve/special/single/lp_bound.h"

/* Small enough that no sum of a vector can overflow. */
enum { CAP_MAX = 20000 };

/* A list this short is over before exchange rates would repay the work of choosing them. */
enum { UNPRICED_CHOICES = 1000 };

struct vectors vectors_new(const struct single *single, struct work *work, bool stop_at_need) {
    return (struct vectors){
        .single = single,
        .work = work,
        .stop_at_need = stop_at_need,
        .deadline = -1,
        .caps = ARENA_NEW(work->scratch, int, single->skill_count),
        .profits = ARENA_ZERO(work->scratch, wide, single->skill_count + 1),
        .counts = ARENA_ZERO(work->scratch, int, single->skill_count),
        .sums = ARENA_ZERO(work->scratch, struct sums, single->skill_count),
        .fresh = true,
    };
}

static wide whole_price(double rate) {
    return (wide)(rate < 0x1p120 ? rate : 0x1p120);
}

static void choose_prices(struct vectors *vectors) {
    struct arena_mark mark = arena_mark(vectors->work->scratch);
    struct count_lp prices = count_lp_solve(vectors->single, vectors->work, vectors->deadline);
    arena_release(vectors->work->scratch, mark);
    double scale = 0x1p40;
    vectors->prices =
        (struct whole_prices){whole_price(scale), whole_price(scale * prices.tick_price),
                              whole_price(scale * prices.mana_price), vectors->deadline};
}

/* The most that up to `casts` casts of a skill are worth beyond their time and mana, saturating. */
static wide profit_of(struct whole_prices prices, const struct single_skill *skill, int casts) {
    wide worth = wide_mul(prices.damage, skill->damage);
    if (worth == WIDE_MAX)
        return WIDE_MAX;
    wide surplus = worth - wide_mul(prices.tick, skill->cast);
    wide profit = 0;
    for (int done = 0; done < casts; done++) {
        wide mana = wide_mul(prices.mana, cost_next(skill->cost, done));
        if (surplus <= mana)
            break;
        profit = wide_add(profit, surplus - mana);
    }
    return profit;
}

static void price_skills(struct vectors *vectors) {
    if (vectors->prices.damage == 0 || vectors->deadline < vectors->prices.deadline / 4 * 3)
        choose_prices(vectors);
    for (int i = vectors->single->skill_count - 1; i >= 0; i--) {
        wide profit = profit_of(vectors->prices, &vectors->single->skills[i], vectors->caps[i]);
        vectors->profits[i] = wide_add(vectors->profits[i + 1], profit);
        vectors->work->budget.spent += 15 * (int64_t)vectors->caps[i];
    }
}

bool vectors_aim(struct vectors *vectors, wide deadline, wide need) {
    const struct single *single = vectors->single;
    if (deadline == vectors->deadline && need == vectors->need)
        return true;
    for (int i = 0; i < single->skill_count; i++) {
        wide cap = skill_casts_within(&single->skills[i], deadline);
        if (vectors->stop_at_need)
            cap = wide_min(cap, wide_div_up(need, single->skills[i].damage));
        if (cap > CAP_MAX)
            return false;
        vectors->caps[i] = (int)cap;
    }
    vectors->deadline = deadline;
    vectors->need = need;
    if (vectors->prices.damage > 0)
        price_skills(vectors);
    return true;
}

/* Whether the skills from `first` on could make up the damage in the time left. */
static bool time_allows(const struct vectors *vectors, int first, struct sums sums) {
    wide missing = vectors->need - sums.damage;
    wide spare = vectors->deadline - sums.busy;
    for (int i = first; i < vectors->single->skill_count && missing > 0; i++) {
        const struct single_skill *skill = &vectors->single->skills[i];
        if (skill->cast * vectors->caps[i] > spare)
            return wide_mul(spare, skill->damage) >= wide_mul(missing, skill->cast);
        missing -= skill->damage * vectors->caps[i];
        spare -= skill->cast * vectors->caps[i];
    }
    return missing <= 0;
}

/* The same, with the time and the mana left. */
static bool pool_allows(const struct vectors *vectors, int first, struct sums sums) {
    if (vectors->single->pool == NO_LIMIT)
        return true;
    if (sums.cost > vectors->single->pool)
        return false;
    struct whole_prices prices = vectors->prices;
    wide funds = wide_add(wide_mul(prices.tick, vectors->deadline - sums.busy),
                          wide_mul(prices.mana, vectors->single->pool - sums.cost));
    return wide_add(funds, vectors->profits[first]) >=
           wide_mul(prices.damage, vectors->need - sums.damage);
}

/* The highest count worth trying at a level, or -1 if the earlier counts miss the deadline. */
static int highest_count(const struct vectors *vectors, int level) {
    const struct single_skill *skill = &vectors->single->skills[level];
    struct sums sums = vectors->sums[level];
    wide count = vectors->caps[level];
    if (sums.busy > vectors->deadline)
        return -1;
    if (skill->cast * count > vectors->deadline - sums.busy)
        count = wide_div(vectors->deadline - sums.busy, skill->cast);
    if (vectors->stop_at_need && skill->damage * count > vectors->need - sums.damage)
        count = wide_min(count, wide_div_up(vectors->need - sums.damage, skill->damage));
    return (int)count;
}

bool vectors_next(struct vectors *vectors) {
    int last = vectors->single->skill_count - 1;
    while (vectors->level >= 0) {
        int level = vectors->level;
        if (level == last) {
            vectors->level--;
            vectors->fresh = false;
            return true;
        }
        if (!budget_spend(&vectors->work->budget, 30 + 4 * (last - level)))
            return false;
        if (++vectors->choices == UNPRICED_CHOICES && vectors->single->pool != NO_LIMIT)
            price_skills(vectors);
        int count = highest_count(vectors, level);
        if (!vectors->fresh && vectors->counts[level] <= count)
            count = vectors->counts[level] - 1;
        vectors->counts[level] = count;
        vectors->fresh = false;
        if (count >= 0)
            vectors->sums[level + 1] =
                sums_add(vectors->sums[level], &vectors->single->skills[level], count);
        /* Fewer casts of this skill, the best of those left, would make no better use of the time.
         */
        if (count < 0 || !time_allows(vectors, level + 1, vectors->sums[level + 1])) {
            vectors->level--;
        } else if (pool_allows(vectors, level + 1, vectors->sums[level + 1])) {
            vectors->level++;
            vectors->fresh = true;
        }
    }
    return false;
}
