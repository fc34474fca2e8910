/* For small numbers: one row per item, holding for each amount of damage the least cost at which
 * the items so far deal it, or up to `overkill` less. The last cell of the last row is the answer.
 *
 * An item stops once its own casts cost as much as the best solution so far, as no cast costs less
 * than nothing. The cost is one pass over a row per cast. */
#include "solve/special/mana/methods.h"

enum {
    LANES = 8,          /* cells are lowered in blocks of a fixed size, which compilers vectorise */
    CELLS_MAX = 150000, /* the most cells to visit; past it the searches are quicker */
    UNREACHED = 0x3f3f3f3f, /* four equal bytes, and twice it still fits */
};

bool dense_dp_suits(const struct knapsack *knapsack) {
    wide width = knapsack->need + knapsack->overkill + LANES;
    if (width > CELLS_MAX)
        return false;
    wide passes = 0;
    wide dearest = 0;
    for (int i = 0; i < knapsack->count; i++) {
        const struct knapsack_item *item = &knapsack->items[i];
        passes += item->uses + 1;
        dearest = wide_max(dearest, cost_next(item->cost, item->uses));
    }
    return passes * width <= CELLS_MAX && dearest * passes < UNREACHED;
}

/* Every cell is stored, changed or not, so that the loop can be vectorised. */
static void lower_cells(int32_t *restrict cells, const int32_t *restrict from, int count,
                        int32_t cost) {
    for (int block = 0; block < count; block += LANES, cells += LANES, from += LANES)
        for (int i = 0; i < LANES; i++)
            cells[i] = from[i] + cost < cells[i] ? from[i] + cost : cells[i];
}

/* Lowers the cells of `row`, a copy of `above`, from `first` to `last`. No cell of `above` past
 * `reached` can be dealt. Both have room for a block past `last`. The cost is stepped here in
 * 32 bits, since this is the inner loop. */
static void add_item(const struct knapsack_item *item, int32_t *row, const int32_t *above,
                     int reached, int first, int last) {
    int damage = (int)item->damage;
    int most = (int)item->uses * damage < last ? (int)item->uses * damage : last;
    int32_t next = (int32_t)item->cost.first;
    int32_t top = (int32_t)wide_min(item->cost.top, UNREACHED);
    int32_t step = (int32_t)wide_min(item->cost.step, UNREACHED);
    int32_t cost = next;
    for (int dealt = damage; dealt <= most && cost < row[last]; dealt += damage, cost += next) {
        int from = first > dealt ? first : dealt;
        int to = last < dealt + reached ? last : dealt + reached;
        lower_cells(row + from, above + from - dealt, to - from + 1, cost);
        next = next + step < top ? next + step : top;
    }
}

/* The casts of the item that lead from `above` to the cell `at` of `row`. */
static int casts_to(const struct knapsack_item *item, const int32_t *row, const int32_t *above,
                    int at) {
    int casts = 0;
    for (int32_t cost = row[at]; above[at] != cost; at -= (int)item->damage)
        cost -= (int32_t)cost_next(item->cost, casts++);
    return casts;
}

/* Traces the last cell of the last row back. */
static void offer_solution(struct mana_search *search, const int32_t *row, size_t width) {
    const struct knapsack *knapsack = search->whole;
    wide *casts = ARENA_NEW(search->work->scratch, wide, knapsack->count);
    for (int i = knapsack->count - 1, at = (int)(knapsack->need + knapsack->overkill); i >= 0;
         i--, row -= width) {
        casts[i] = casts_to(&knapsack->items[i], row, row - width, at);
        at -= (int)(casts[i] * knapsack->items[i].damage);
    }
    mana_search_offer(search, knapsack, casts);
}

void dense_dp_search(struct mana_search *search) {
    const struct knapsack *knapsack = search->whole;
    int last = (int)(knapsack->need + knapsack->overkill);
    size_t width = (size_t)last + LANES;
    size_t cells = width * (size_t)(knapsack->count + 1);
    budget_spend(&search->work->budget, (int64_t)cells);
    int32_t *row = ARENA_NEW(search->work->scratch, int32_t, cells);
    memset(row, UNREACHED & 0xff, width * sizeof *row);
    memset(row, 0, (size_t)(knapsack->overkill + 1) * sizeof *row);
    for (int i = 0; i < knapsack->count; i++, row += width) {
        memcpy(row + width, row, width * sizeof *row);
        add_item(&knapsack->items[i], row + width, row, i == 0 ? (int)knapsack->overkill : last,
                 i + 1 == knapsack->count ? last : 0, last);
    }
    if (row[last] != UNREACHED)
        offer_solution(search, row, width);
    incumbent_close(&search->incumbent);
}
