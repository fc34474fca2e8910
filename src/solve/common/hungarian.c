/* The Hungarian method. The shares of a hit and a foe together are never below their gain, and
 * equal it where they are matched, so no matching gains more. A new hit takes the cheapest chain of
 * swaps that ends at a free foe.
 *
 * Cost: hits x foes for each hit. */
#include "solve/common/hungarian.h"

#include <stdbool.h>

struct swaps {
    int64_t gap[FOES_MAX]; /* per foe: the least by which the shares pass a reached hit's gain */
    int via[FOES_MAX];     /* per foe: that hit */
    bool reached[FOES_MAX];
};

/* Takes in the gains of a hit that has just been reached, and returns the nearest other foe. */
static int nearest_foe(const struct matching *matching, struct swaps *swaps, int hit) {
    int nearest = -1;
    for (int foe = 0; foe < matching->foes; foe++) {
        if (swaps->reached[foe])
            continue;
        int64_t gap =
            matching->hit_share[hit] + matching->foe_share[foe] - matching->gains[hit][foe];
        if (hit == matching->hits || gap < swaps->gap[foe]) {
            swaps->gap[foe] = gap;
            swaps->via[foe] = hit;
        }
        if (nearest < 0 || swaps->gap[foe] < swaps->gap[nearest])
            nearest = foe;
    }
    return nearest;
}

static void close_gap(struct matching *matching, struct swaps *swaps, int64_t gap) {
    matching->hit_share[matching->hits] -= gap;
    for (int foe = 0; foe < matching->foes; foe++)
        if (swaps->reached[foe]) {
            matching->hit_share[matching->holder[foe] - 1] -= gap;
            matching->foe_share[foe] += gap;
        } else {
            swaps->gap[foe] -= gap;
        }
}

int64_t matching_add(struct matching *matching, const int64_t *gains) {
    struct swaps swaps = {0};
    int foe = 0;
    matching->gains[matching->hits] = gains;
    for (int hit = matching->hits; hit >= 0; hit = matching->holder[foe] - 1) {
        foe = nearest_foe(matching, &swaps, hit);
        close_gap(matching, &swaps, swaps.gap[foe]);
        swaps.reached[foe] = true;
    }
    for (int hit = -1; hit != matching->hits;) {
        hit = swaps.via[foe];
        int freed = matching->picks[hit];
        matching->holder[foe] = hit + 1;
        matching->picks[hit] = foe;
        foe = freed;
    }
    matching->hits++;
    int64_t total = 0;
    for (int hit = 0; hit < matching->hits; hit++)
        total += matching->gains[hit][matching->picks[hit]];
    return total;
}
