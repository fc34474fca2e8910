/* At given rates, a cast is worth making if its damage outweighs its time and mana. The best rates
 * are those at which such casts just use up the time and the pool; two nested bisections find them.
 * Floating point only chooses the rates, which are then whole numbers.
 *
 * Cost: HALVINGS x HALVINGS passes over the moves. */
#include "solve/counts/rates.h"

enum { HALVINGS = 16 };

struct offer {
    double damage, cast, first, step, top, cap;
};

struct market {
    struct offer *offers;
    int count;
    double ticks, tick_rate_max;
};

struct demand {
    double ticks, mana;
};

/* What the casts that are worth making use. */
static struct demand demand_at(const struct market *market, double tick_rate, double mana_rate) {
    struct demand demand = {0};
    for (int i = 0; i < market->count; i++) {
        const struct offer *offer = &market->offers[i];
        double surplus = offer->damage - tick_rate * offer->cast;
        if (surplus <= mana_rate * offer->first)
            continue;
        double casts = offer->cap;
        double last = offer->first + offer->step * (casts - 1);
        last = last < offer->top ? last : offer->top;
        if (surplus < mana_rate * last) {
            last = surplus / mana_rate;
            casts = (last - offer->first) / offer->step + 1;
        }
        demand.ticks += casts * offer->cast;
        demand.mana += casts * (offer->first + last) / 2;
    }
    return demand;
}

/* The rate of a tick at which the time is just used up, and in `mana` what is then spent. */
static double clear_time(const struct market *market, double mana_rate, double *mana) {
    double low = 0;
    double high = market->tick_rate_max;
    struct demand more = demand_at(market, low, mana_rate);
    struct demand less = {0};
    *mana = more.mana;
    if (more.ticks <= market->ticks)
        return 0;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        struct demand demand = demand_at(market, middle, mana_rate);
        bool over = demand.ticks > market->ticks;
        *(over ? &low : &high) = middle;
        *(over ? &more : &less) = demand;
    }
    double share = (market->ticks - less.ticks) / (more.ticks - less.ticks);
    *mana = less.mana + share * (more.mana - less.mana);
    return low;
}

static wide whole_rate(double rate) {
    return (wide)(rate < 0x1p120 ? rate : 0x1p120);
}

struct rates rates_find(const struct duel *duel, struct work *work, const int *caps, wide ticks,
                        wide damage) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct market market = {.offers = ARENA_NEW(work->scratch, struct offer, duel->move_count),
                            .ticks = (double)ticks};
    double low = 0;
    double high = 0;
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        struct offer offer = {(double)move->damage,      (double)move->cast,
                              (double)move->price.first, (double)move->price.step,
                              (double)move->price.top,   caps[i]};
        double price = offer.first > 0 ? offer.first : offer.step;
        if (offer.cast > 0 && offer.damage / offer.cast > market.tick_rate_max)
            market.tick_rate_max = offer.damage / offer.cast;
        if (price > 0 && offer.damage / price > high)
            high = offer.damage / price;
        if (caps[i] > 0)
            market.offers[market.count++] = offer;
    }
    double mana;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        clear_time(&market, middle, &mana);
        *(mana > (double)duel->pool ? &low : &high) = middle;
    }
    double scale = 0x1p100 / (double)damage;
    double tick_rate = clear_time(&market, low, &mana);
    arena_release(work->scratch, mark);
    budget_spend(&work->budget, (int64_t)HALVINGS * HALVINGS * 4 * duel->move_count);
    return (struct rates){whole_rate(scale), whole_rate(scale * tick_rate),
                          whole_rate(scale * low)};
}

wide rates_profit(struct rates rates, const struct move *move, int casts) {
    wide worth = wide_mul(rates.damage, move->damage);
    if (worth == WIDE_MAX)
        return WIDE_MAX;
    wide surplus = worth - wide_mul(rates.tick, move->cast);
    wide profit = 0;
    for (int done = 0; done < casts; done++) {
        wide mana = wide_mul(rates.mana, price_next(move->price, done));
        if (surplus <= mana)
            break;
        profit = wide_add(profit, surplus - mana);
    }
    return profit;
}
