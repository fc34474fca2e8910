/* Give a tick and a unit of mana each a price in damage. A cast is then worth its damage less the
 * price of what it takes, and no plan deals more than the price of all the time and mana plus
 * every cast of positive worth that the cooldowns allow. That holds for any prices, so they are
 * found by bisection in floating point and then rounded, and the sum is taken in integers.
 *
 * Cost: about 50 passes over the moves; 50 times that with a pool. */
#include "solve/single/lp_bound.h"

enum { BISECTIONS = 48, SETTLING_ROUNDS = 24, FLOW_WORK = 5, PROOF_WORK = 30 };

/* Past every answer that can be printed, with room to add. */
#define TICKS_MAX (DECIMAL_TOTAL_MAX * 2)
#define SCALED_MAX 0x1p114

struct flow_move {
    double damage, cast, first, step, top, most;
};

struct flow {
    int count;
    struct flow_move *moves;
    double ticks, pool;
    double *other[2]; /* the casts on the far side of each bisection */
    struct rates *rates;
    struct budget *budget;
};

/* A supply is the time or the pool. This finds the casts at a price, and returns their demand. */
typedef double demand(const struct flow *flow, double price, double *casts);

static double time_demand(const struct flow *flow, double price, double *casts) {
    double mana_worth = flow->rates->mana_worth;
    double ticks = 0;
    for (int i = 0; i < flow->count; i++) {
        const struct flow_move *move = &flow->moves[i];
        double worth = move->damage - price * move->cast;
        double wanted = worth > mana_worth * move->first ? move->most : 0;
        if (wanted > 0 && move->step > 0 && worth < mana_worth * move->top)
            wanted = (worth / mana_worth - move->first) / move->step + 0.5;
        casts[i] = wanted < move->most ? wanted : move->most;
        ticks += casts[i] * move->cast;
    }
    budget_spend(flow->budget, (int64_t)FLOW_WORK * (flow->count + 2));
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
static double clear_market(const struct flow *flow, demand *demand_at, double supply, double *casts,
                           double *other) {
    if (demand_at(flow, 0, casts) <= supply)
        return 0;
    double low = 0x1p-128;
    double high = 0x1p128;
    for (int i = 0; i < BISECTIONS && !budget_over(flow->budget); i++) {
        double middle = midway(low, high);
        *(demand_at(flow, middle, casts) > supply ? &low : &high) = middle;
    }
    double over = demand_at(flow, low, other);
    double under = demand_at(flow, high, casts);
    double share = over > supply && supply > under ? (supply - under) / (over - under) : 0;
    for (int i = 0; i < flow->count; i++)
        casts[i] += share * (other[i] - casts[i]);
    return high;
}

static double mana_demand(const struct flow *flow, double price, double *casts) {
    flow->rates->mana_worth = price;
    flow->rates->tick_worth = clear_market(flow, time_demand, flow->ticks, casts, flow->other[0]);
    double spent = 0;
    for (int i = 0; i < flow->count; i++) {
        const struct flow_move *move = &flow->moves[i];
        double rising = move->step > 0 ? (move->top - move->first) / move->step + 1 : casts[i];
        rising = rising < casts[i] ? rising : casts[i];
        double steps = rising > 1 ? rising * (rising - 1) / 2 : 0;
        spent += rising * move->first + steps * move->step + (casts[i] - rising) * move->top;
    }
    return spent;
}

struct rates rates_within(const struct duel *duel, struct work *work, wide ticks) {
    int count = duel->move_count;
    struct rates rates = {.ticks = ticks, .casts = ARENA_NEW(work->scratch, double, count)};
    struct arena_mark mark = arena_mark(work->scratch);
    struct flow flow = {
        .count = count,
        .moves = ARENA_NEW(work->scratch, struct flow_move, count),
        .ticks = (double)ticks,
        .pool = (double)duel->pool,
        .other = {ARENA_NEW(work->scratch, double, count), ARENA_NEW(work->scratch, double, count)},
        .rates = &rates,
        .budget = &work->budget};
    for (int i = 0; i < count; i++) {
        const struct move *move = &duel->moves[i];
        flow.moves[i] =
            (struct flow_move){(double)move->damage,      (double)move->cast,
                               (double)move->price.first, (double)move->price.step,
                               (double)move->price.top,   (double)move_casts_within(move, ticks)};
    }
    clear_market(&flow, mana_demand, flow.pool, rates.casts, flow.other[1]);
    arena_release(work->scratch, mark);
    return rates;
}

bool rates_on_cooldown(const struct duel *duel, const struct rates *rates, int move) {
    struct move unlimited = duel->moves[move];
    unlimited.uses = NO_LIMIT;
    return rates->casts[move] >= (double)move_casts_within(&unlimited, rates->ticks);
}

double rates_toll(const struct duel *duel, const struct rates *rates, int move) {
    const struct move *own = &duel->moves[move];
    double casts = rates->casts[move];
    double toll = rates->mana_worth * (double)price_next(own->price, (wide)casts);
    if (casts >= (double)own->uses && !rates_on_cooldown(duel, rates, move))
        toll = (double)own->damage - rates->tick_worth * (double)own->cast;
    return toll < 0 ? 0 : toll;
}

/* A move on the flow's margin has no surplus, but may well earn one where others clash. */
double rates_urgency(const struct duel *duel, const struct rates *rates, int move) {
    const struct move *own = &duel->moves[move];
    double cooldown = (double)own->cooldown;
    double surplus = 1.15 * (double)own->damage - rates->tick_worth * (double)own->cast -
                     rates_toll(duel, rates, move);
    return surplus * ((double)own->cast + 0.1) / (cooldown * cooldown * cooldown);
}

/* The most that up to `most` casts gain, each getting `premium` and paying for its mana. */
static wide best_gain(struct price price, wide most, wide premium, wide mana) {
    if (mana > 0 && premium <= wide_mul(mana, price.first))
        return 0;
    if (mana > 0 && price.step > 0 && premium < wide_mul(mana, price.top))
        most = wide_min(most, wide_div(wide_div(premium, mana) - price.first, price.step) + 1);
    wide gain = wide_mul(premium, most);
    wide cost = price_total(price, most);
    return gain == WIDE_MAX ? gain : gain - wide_mul(mana, cost);
}

/* No plan deals more within `ticks`. It never falls as `ticks` rises. */
static wide damage_within(const struct duel *duel, struct work *work, const struct tariff *tariff,
                          wide ticks) {
    wide total = wide_add(wide_mul(tariff->tick, ticks), tariff->head_start);
    total = wide_add(total, wide_mul(tariff->mana, duel->pool));
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        wide most = move_casts_within(move, ticks);
        total = wide_add(total, best_gain(move->price, most, tariff->premium[i], tariff->mana));
    }
    budget_spend(&work->budget, (int64_t)PROOF_WORK * (duel->move_count + 1));
    return total == WIDE_MAX ? total : total / tariff->scale;
}

void rates_prove(const struct duel *duel, struct work *work, const struct tariff *tariff,
                 struct best *best) {
    if (duel->burst) {
        duel_bound(duel, best, damage_within(duel, work, tariff, duel->horizon));
        return;
    }
    wide too_few = best->bound - 1;
    wide stride = 1;
    for (; damage_within(duel, work, tariff, too_few + stride) < duel->hp; stride *= 4) {
        too_few += stride;
        if (too_few > TICKS_MAX)
            return; /* perhaps never enough, which is not for a bound to say */
    }
    for (wide enough = too_few + stride; enough - too_few > 1;) {
        wide middle = too_few + (enough - too_few) / 2;
        *(damage_within(duel, work, tariff, middle) < duel->hp ? &too_few : &enough) = middle;
    }
    duel_bound(duel, best, too_few + 1);
}

static wide scaled(double price, wide scale) {
    double product = price * (double)scale;
    return product < 0x1p126 ? (wide)product : WIDE_MAX;
}

/* The price of a tick, exactly that of a free move if the flow's is as good as equal to it. */
static wide tick_price(const struct duel *duel, const struct rates *rates, wide scale) {
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        double share = rates->tick_worth * (double)move->cast / (double)move->damage;
        if (move->price.first == 0 && share > 1 - 0x1p-32 && share < 1 + 0x1p-32)
            return wide_div_up(wide_mul(move->damage, scale), move->cast);
    }
    return scaled(rates->tick_worth, scale);
}

struct tariff rates_tariff(const struct duel *duel, const struct rates *rates, wide *premium) {
    double damage = 1;
    for (int i = 0; i < duel->move_count; i++)
        damage += (rates->casts[i] + 1) * (double)duel->moves[i].damage;
    struct tariff tariff = {.scale = 1, .premium = premium};
    for (; damage < SCALED_MAX; tariff.scale *= 4)
        damage *= 4;
    tariff.tick = tick_price(duel, rates, tariff.scale);
    tariff.mana = scaled(rates->mana_worth, tariff.scale);
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        premium[i] = wide_max(0, move->damage * tariff.scale - wide_mul(tariff.tick, move->cast));
    }
    return tariff;
}

struct rates rates_settle(const struct duel *duel, struct work *work, struct best *best) {
    for (int round = 1;; round++) {
        struct arena_mark mark = arena_mark(work->scratch);
        wide before = best->bound;
        struct rates rates = rates_within(duel, work, duel->burst ? duel->horizon : before);
        struct tariff tariff =
            rates_tariff(duel, &rates, ARENA_NEW(work->scratch, wide, duel->move_count));
        rates_prove(duel, work, &tariff, best);
        if (duel->burst || best->bound == before || round == SETTLING_ROUNDS ||
            budget_over(&work->budget))
            return rates;
        arena_release(work->scratch, mark);
    }
}
