/* Give a tick and a unit of mana each a price in damage. A cast is then worth its damage less the
 * price of what it takes, and no plan deals more than the price of all the time and mana plus
 * every cast of positive worth that the cooldowns allow. That holds for any prices, so they are
 * found by bisection in floating point and then rounded, and the sum is taken in integers.
 *
 * Cost: about 50 passes over the skills; 50 times that with a pool. */
#include "solve/special/single/lp_bound.h"

enum {
    BISECTIONS = 48,      /* 8 find a price's exponent, and the rest 40 bits of it */
    SETTLING_ROUNDS = 24, /* of solving the LP again at the time that its last prices proved */
    PASS_WORK = 5,
    PROOF_WORK = 30,
};

/* Any ratio of two 128-bit amounts lies between these. */
#define PRICE_MIN 0x1p-128
#define PRICE_MAX 0x1p128
/* Prices closer than this share differ only by the error of the bisection. */
#define PRICE_TOLERANCE 0x1p-32

/* Urgency counts a skill's damage as so much more, and its cast as so many ticks longer, so that
 * skills on the LP's margin and instant ones are ranked too. */
#define URGENCY_DAMAGE_FACTOR 1.15
#define URGENCY_EXTRA_TICKS 0.1

/* Past every answer that can be printed, with room to add. */
#define TICKS_MAX (DECIMAL_TOTAL_MAX * 2)
/* Damage is scaled up to this, for fine prices whose sums still fit 128 bits. */
#define SCALED_MAX 0x1p114

struct float_skill {
    double damage, cast, first, step, top, most;
};

struct price_search {
    int count;
    struct float_skill *skills;
    double ticks, pool;
    double *other[2]; /* the casts on the far side of each bisection */
    struct count_lp *lp;
    struct budget *budget;
};

/* A supply is the time or the pool. This finds the casts at a price, and returns their demand. */
typedef double demand(const struct price_search *search, double price, double *casts);

static double time_demand(const struct price_search *search, double price, double *casts) {
    double mana_price = search->lp->mana_price;
    double ticks = 0;
    for (int i = 0; i < search->count; i++) {
        const struct float_skill *skill = &search->skills[i];
        double worth = skill->damage - price * skill->cast;
        double wanted = worth > mana_price * skill->first ? skill->most : 0;
        if (wanted > 0 && skill->step > 0 && worth < mana_price * skill->top)
            wanted = (worth / mana_price - skill->first) / skill->step + 0.5;
        casts[i] = wanted < skill->most ? wanted : skill->most;
        ticks += casts[i] * skill->cast;
    }
    budget_spend(search->budget, (int64_t)PASS_WORK * (search->count + 2));
    return ticks;
}

/* Halfway in the order of all doubles, which finds a price of any magnitude. */
static double midway(double low, double high) {
    uint64_t bits[2];
    memcpy(&bits[0], &low, sizeof low);
    memcpy(&bits[1], &high, sizeof high);
    bits[0] += (bits[1] - bits[0]) / 2;
    memcpy(&low, &bits[0], sizeof low);
    return low;
}

/* The least price at which the demand fits the supply. The casts on both sides of it are mixed so
 * as to use the supply up. */
static double least_price(const struct price_search *search, demand *demand_at, double supply,
                          double *casts, double *other) {
    if (demand_at(search, 0, casts) <= supply)
        return 0;
    double low = PRICE_MIN;
    double high = PRICE_MAX;
    for (int i = 0; i < BISECTIONS && !budget_over(search->budget); i++) {
        double middle = midway(low, high);
        if (demand_at(search, middle, casts) > supply)
            low = middle;
        else
            high = middle;
    }
    double over = demand_at(search, low, other);
    double under = demand_at(search, high, casts);
    double share = over > supply && supply > under ? (supply - under) / (over - under) : 0;
    for (int i = 0; i < search->count; i++)
        casts[i] += share * (other[i] - casts[i]);
    return high;
}

static double mana_demand(const struct price_search *search, double price, double *casts) {
    search->lp->mana_price = price;
    search->lp->tick_price =
        least_price(search, time_demand, search->ticks, casts, search->other[0]);
    double spent = 0;
    for (int i = 0; i < search->count; i++) {
        const struct float_skill *skill = &search->skills[i];
        double rising = skill->step > 0 ? (skill->top - skill->first) / skill->step + 1 : casts[i];
        if (rising > casts[i])
            rising = casts[i];
        double steps = rising > 1 ? rising * (rising - 1) / 2 : 0;
        spent += rising * skill->first + steps * skill->step + (casts[i] - rising) * skill->top;
    }
    return spent;
}

struct count_lp count_lp_solve(const struct single *single, struct work *work, wide ticks) {
    int count = single->skill_count;
    struct count_lp lp = {.ticks = ticks, .casts = ARENA_NEW(work->scratch, double, count)};
    struct arena_mark mark = arena_mark(work->scratch);
    struct price_search search = {
        .count = count,
        .skills = ARENA_NEW(work->scratch, struct float_skill, count),
        .ticks = (double)ticks,
        .pool = (double)single->pool,
        .other = {ARENA_NEW(work->scratch, double, count), ARENA_NEW(work->scratch, double, count)},
        .lp = &lp,
        .budget = &work->budget};
    for (int i = 0; i < count; i++) {
        const struct single_skill *skill = &single->skills[i];
        search.skills[i] = (struct float_skill){
            (double)skill->damage,     (double)skill->cast,
            (double)skill->cost.first, (double)skill->cost.step,
            (double)skill->cost.top,   (double)skill_casts_within(skill, ticks)};
    }
    least_price(&search, mana_demand, search.pool, lp.casts, search.other[1]);
    arena_release(work->scratch, mark);
    return lp;
}

bool count_lp_on_cooldown(const struct single *single, const struct count_lp *lp, int skill) {
    struct single_skill unlimited = single->skills[skill];
    unlimited.uses = NO_LIMIT;
    return lp->casts[skill] >= (double)skill_casts_within(&unlimited, lp->ticks);
}

double count_lp_limit_price(const struct single *single, const struct count_lp *lp, int skill) {
    const struct single_skill *own = &single->skills[skill];
    double casts = lp->casts[skill];
    double limit_price = lp->mana_price * (double)cost_next(own->cost, (wide)casts);
    if (casts >= (double)own->uses && !count_lp_on_cooldown(single, lp, skill))
        limit_price = (double)own->damage - lp->tick_price * (double)own->cast;
    return limit_price < 0 ? 0 : limit_price;
}

/* A skill on the LP's margin has no surplus, but may well earn one where others clash. */
double count_lp_urgency(const struct single *single, const struct count_lp *lp, int skill) {
    const struct single_skill *own = &single->skills[skill];
    double cooldown = (double)own->cooldown;
    double surplus = URGENCY_DAMAGE_FACTOR * (double)own->damage -
                     lp->tick_price * (double)own->cast - count_lp_limit_price(single, lp, skill);
    return surplus * ((double)own->cast + URGENCY_EXTRA_TICKS) / (cooldown * cooldown * cooldown);
}

/* The most that up to `most` casts gain, each getting `multiplier` and paying for its mana. */
static wide best_gain(struct cost cost, wide most, wide multiplier, wide mana) {
    if (mana > 0 && multiplier <= wide_mul(mana, cost.first))
        return 0;
    if (mana > 0 && cost.step > 0 && multiplier < wide_mul(mana, cost.top))
        most = wide_min(most, wide_div(wide_div(multiplier, mana) - cost.first, cost.step) + 1);
    wide gain = wide_mul(multiplier, most);
    return gain == WIDE_MAX ? gain : gain - wide_mul(mana, cost_total(cost, most));
}

/* No plan deals more within `ticks`. It never falls as `ticks` rises. */
static wide damage_within(const struct single *single, struct work *work, const struct duals *duals,
                          wide ticks) {
    wide total = wide_add(wide_mul(duals->tick, ticks), duals->head_start);
    total = wide_add(total, wide_mul(duals->mana, single->pool));
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        wide most = skill_casts_within(skill, ticks);
        assert(duals->multiplier[i] >= 0);
        wide gain = best_gain(skill->cost, most, duals->multiplier[i], duals->mana);
        AUDIT(work, gain >= 0); /* a plan may leave the skill out */
        total = wide_add(total, gain);
    }
    budget_spend(&work->budget, (int64_t)PROOF_WORK * (single->skill_count + 1));
    return total == WIDE_MAX ? total : total / duals->scale;
}

void duals_prove(const struct single *single, struct work *work, const struct duals *duals,
                 struct incumbent *incumbent) {
    assert(duals->scale > 0 && duals->tick >= 0 && duals->mana >= 0 && duals->head_start >= 0);
    if (single->maximises) {
        incumbent_tighten(incumbent, damage_within(single, work, duals, single->horizon));
        return;
    }
    wide too_few = incumbent->bound - 1;
    wide stride = 1;
    for (; damage_within(single, work, duals, too_few + stride) < single->hp; stride *= 4) {
        too_few += stride;
        if (too_few > TICKS_MAX)
            return; /* perhaps never enough, which is not for a bound to say */
    }
    for (wide enough = too_few + stride; enough - too_few > 1;) {
        wide middle = too_few + (enough - too_few) / 2;
        if (damage_within(single, work, duals, middle) < single->hp)
            too_few = middle;
        else
            enough = middle;
    }
    incumbent_tighten(incumbent, too_few + 1);
}

static wide scaled(double price, wide scale) {
    double product = price * (double)scale;
    return product < 0x1p126 ? (wide)product : WIDE_MAX;
}

/* The price of a tick, exactly that of a free skill if the LP's is as good as equal to it. */
static wide tick_price(const struct single *single, const struct count_lp *lp, wide scale) {
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        double share = lp->tick_price * (double)skill->cast / (double)skill->damage;
        if (skill->cost.first == 0 && share > 1 - PRICE_TOLERANCE && share < 1 + PRICE_TOLERANCE)
            return wide_div_up(wide_mul(skill->damage, scale), skill->cast);
    }
    return scaled(lp->tick_price, scale);
}

struct duals count_lp_duals(const struct single *single, const struct count_lp *lp,
                            wide *multiplier) {
    double damage = 1;
    for (int i = 0; i < single->skill_count; i++)
        damage += (lp->casts[i] + 1) * (double)single->skills[i].damage;
    struct duals duals = {.scale = 1, .multiplier = multiplier};
    for (; damage < SCALED_MAX; duals.scale *= 4)
        damage *= 4;
    duals.tick = tick_price(single, lp, duals.scale);
    duals.mana = scaled(lp->mana_price, duals.scale);
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        multiplier[i] =
            wide_max(0, skill->damage * duals.scale - wide_mul(duals.tick, skill->cast));
    }
    return duals;
}

struct count_lp count_lp_bound(const struct single *single, struct work *work,
                               struct incumbent *incumbent) {
    for (int round = 1;; round++) {
        struct arena_mark mark = arena_mark(work->scratch);
        wide before = incumbent->bound;
        struct count_lp lp =
            count_lp_solve(single, work, single->maximises ? single->horizon : before);
        struct duals duals =
            count_lp_duals(single, &lp, ARENA_NEW(work->scratch, wide, single->skill_count));
        duals_prove(single, work, &duals, incumbent);
        if (single->maximises || incumbent->bound == before || round == SETTLING_ROUNDS ||
            budget_over(&work->budget))
            return lp;
        arena_release(work->scratch, mark);
    }
}
