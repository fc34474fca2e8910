/* The hits are handed out, strongest first, each where it meets most need. Then a target that
 * survives takes a hit from another, perhaps for some of its own, whenever that lowers the weighted
 * HP that is left. Where no trade does, its weight leaps until one does.
 *
 * Cost: targets x hits x hits a trade. */
#include "solve/group/assignment_local_search.h"

#include "solve/common/hungarian.h"

enum { OFFER_WORK = 8, LOOK_WORK = 2 };

/* The most by which a weight grows at once, and by which chance lowers a trade's gain. */
#define GROWTH_MAX 30
#define NOISE 0.9

#define WEIGHT_MIN 1e-9

struct traders {
    const struct allotment *allotment;
    struct budget *budget;
    double left[MATCHING_MAX]; /* per row: HP, below 0 if it takes more than it needs */
    double weight[MATCHING_MAX];
    uint64_t dice;
};

/* The taker gets one `hit` from the giver, and hands it `paid` of the hit `payment`. */
struct trade {
    int taker, giver, hit, payment, paid;
    double gain;
};

static int *cell(const struct allotment *allotment, int row, int hit) {
    return &allotment->cells[row * allotment->hit_count + hit];
}

static int *room(const struct allotment *allotment, int row, int hit) {
    return &allotment
                ->room[row * allotment->group->surrogate.skill_count + allotment->skill_of[hit]];
}

static double dealt(const struct allotment *allotment, int row, int hit) {
    decimal damage = allotment->dealt[row * allotment->hit_count + hit];
    return damage == (int64_t)damage ? (double)(int64_t)damage : (double)damage;
}

/* From 0 to 1, in a fixed sequence. Without it, two targets can pass the same hits back and forth.
 */
static double roll(struct traders *traders) {
    traders->dice = traders->dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(int)(traders->dice >> 40) * 0x1p-24;
}

static void give(struct traders *traders, int row, int hit, int count) {
    *cell(traders->allotment, row, hit) += count;
    *room(traders->allotment, row, hit) -= count;
    traders->left[row] -= dealt(traders->allotment, row, hit) * count;
}

/* The weighted HP that a row loses by more damage, or with less, gets back. */
static double relief(const struct traders *traders, int row, double damage) {
    double before = traders->left[row];
    double after = before - damage;
    return traders->weight[row] * ((before > 0 ? before : 0) - (after > 0 ? after : 0));
}

/* Some row has room, since no chain has more hits than there are targets. */
static void hand_out(struct traders *traders, int hit) {
    const struct allotment *allotment = traders->allotment;
    int pick = -1;
    double best = 0;
    for (int row = 0; row < allotment->group->size; row++) {
        double gain = relief(traders, row, dealt(allotment, row, hit));
        bool needier = pick >= 0 && gain == best && traders->left[row] > traders->left[pick];
        if (*room(allotment, row, hit) > 0 && (pick < 0 || gain > best || needier)) {
            pick = row;
            best = gain;
        }
    }
    give(traders, pick, hit, 1);
    traders->budget->spent += (int64_t)OFFER_WORK * allotment->group->size;
}

/* Prices a trade, and keeps the better one. */
static void consider(struct traders *traders, struct trade trade, struct trade *best) {
    const struct allotment *allotment = traders->allotment;
    int swapped = allotment->skill_of[trade.hit] == allotment->skill_of[trade.payment];
    if (*room(allotment, trade.taker, trade.hit) + swapped * trade.paid < 1 ||
        *room(allotment, trade.giver, trade.payment) + swapped < trade.paid)
        return;
    double taken = dealt(allotment, trade.taker, trade.hit) -
                   dealt(allotment, trade.taker, trade.payment) * trade.paid;
    double given = dealt(allotment, trade.giver, trade.hit) -
                   dealt(allotment, trade.giver, trade.payment) * trade.paid;
    trade.gain = relief(traders, trade.taker, taken) + relief(traders, trade.giver, -given);
    if (trade.gain > best->gain)
        trade.gain *= 1 - NOISE * roll(traders);
    if (trade.gain > best->gain)
        *best = trade;
}

/* A hit is paid for with nothing, with one other, or with as many as the taker can then spare. */
static void consider_payments(struct traders *traders, struct trade trade, struct trade *best) {
    const struct allotment *allotment = traders->allotment;
    double surplus = dealt(allotment, trade.taker, trade.hit) - traders->left[trade.taker];
    consider(traders, trade, incumbent);
    for (trade.payment = 0; trade.payment < allotment->hit_count; trade.payment++) {
        int held = *cell(allotment, trade.taker, trade.payment);
        if (held == 0 || trade.payment == trade.hit)
            continue;
        double each = dealt(allotment, trade.taker, trade.payment);
        trade.paid = 1;
        consider(traders, trade, incumbent);
        if (held > 1 && surplus > each) {
            trade.paid = surplus >= each * (held - 1) ? held : (int)(surplus / each) + 1;
            consider(traders, trade, incumbent);
            trade.paid--;
            consider(traders, trade, incumbent);
        }
        traders->budget->spent += (int64_t)2 * OFFER_WORK;
    }
    traders->budget->spent += OFFER_WORK + LOOK_WORK * allotment->hit_count;
}

/* Only the ratios count, so the greatest weight is kept at 1. */
static void raise_weight(struct traders *traders, int raised) {
    int size = traders->allotment->group->size;
    double most = 0;
    traders->weight[raised] *= 1 + GROWTH_MAX * roll(traders);
    for (int row = 0; row < size; row++)
        most = traders->weight[row] > most ? traders->weight[row] : most;
    for (int row = 0; row < size; row++)
        traders->weight[row] = traders->weight[row] / most + WEIGHT_MIN;
}

/* Makes the best trade for a survivor, or raises its weight if none gains. */
static void serve(struct traders *traders, int taker) {
    const struct allotment *allotment = traders->allotment;
    struct trade best = {0};
    for (int giver = 0; giver < allotment->group->size; giver++)
        for (int hit = 0; hit < allotment->hit_count && giver != taker; hit++)
            if (*cell(allotment, giver, hit) > 0)
                consider_payments(traders,
                                  (struct trade){.taker = taker, .giver = giver, .hit = hit},
                                  &incumbent);
    traders->budget->spent += (int64_t)LOOK_WORK * allotment->group->size * allotment->hit_count;
    if (best.gain > 0) {
        give(traders, best.giver, best.hit, -1);
        give(traders, taker, best.hit, 1);
        give(traders, taker, best.payment, -best.paid);
        give(traders, best.giver, best.payment, best.paid);
    } else {
        raise_weight(traders, taker);
    }
}

static bool kills_exactly(const struct allotment *allotment) {
    for (int row = 0; row < allotment->group->size; row++) {
        decimal hp = allotment->group->by_need[row].hp;
        for (int hit = 0; hit < allotment->hit_count; hit++)
            hp -= allotment->dealt[row * allotment->hit_count + hit] * *cell(allotment, row, hit);
        if (hp > 0)
            return false;
    }
    return true;
}

bool trade_hits(const struct allotment *allotment, struct budget *budget, int64_t effort) {
    const struct group *group = allotment->group;
    struct traders traders = {.allotment = allotment, .budget = budget};
    for (int row = 0; row < group->size; row++) {
        traders.left[row] = (double)group->by_need[row].hp;
        traders.weight[row] = (double)group->by_need[row].need / traders.left[row];
        for (int hit = 0; hit < allotment->hit_count; hit++) {
            *cell(allotment, row, hit) = 0;
            *room(allotment, row, hit) = allotment->counts[allotment->skill_of[hit]];
        }
    }
    for (int hit = 0; hit < allotment->hit_count; hit++)
        for (int cast = 0; cast < allotment->counts[allotment->skill_of[hit]]; cast++)
            hand_out(&traders, hit);
    int64_t start = budget->spent;
    for (int row = 0, dead = 0; dead < group->size; row = (row + 1) % group->size) {
        dead = traders.left[row] > 0 ? 0 : dead + 1;
        if (dead > 0)
            continue;
        if (budget->spent - start > effort || !budget_spend(budget, OFFER_WORK))
            return false;
        serve(&traders, row);
    }
    return kills_exactly(allotment);
}
