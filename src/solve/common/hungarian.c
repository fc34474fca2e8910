/* The Hungarian method. The shares of a hit and a target together are never below their gain, and
 * equal it where they are matched, so no matching gains more. A new hit takes the cheapest chain of
 * swaps that ends at a free target.
 *
 * Cost: hits x targets for each hit. */
#include "solve/common/hungarian.h"

#include <stdbool.h>

struct swaps {
    /* Per target: the least by which the shares pass a reached hit's gain. */
    int64_t gap[MATCHING_MAX];
    int via[MATCHING_MAX]; /* per target: that hit */
    bool reached[MATCHING_MAX];
};

/* Takes in the gains of a hit that has just been reached, and returns the nearest other target. */
static int nearest_target(const struct matching *matching, struct swaps *swaps, int hit) {
    int nearest = -1;
    for (int target = 0; target < matching->targets; target++) {
        if (swaps->reached[target])
            continue;
        int64_t gap = matching->hit_share[hit] + matching->target_share[target] -
                      matching->gains[hit][target];
        if (hit == matching->hits || gap < swaps->gap[target]) {
            swaps->gap[target] = gap;
            swaps->via[target] = hit;
        }
        if (nearest < 0 || swaps->gap[target] < swaps->gap[nearest])
            nearest = target;
    }
    return nearest;
}

static void close_gap(struct matching *matching, struct swaps *swaps, int64_t gap) {
    matching->hit_share[matching->hits] -= gap;
    for (int target = 0; target < matching->targets; target++)
        if (swaps->reached[target]) {
            matching->hit_share[matching->holder[target] - 1] -= gap;
            matching->target_share[target] += gap;
        } else {
            swaps->gap[target] -= gap;
        }
}

int64_t matching_add(struct matching *matching, const int64_t *gains) {
    struct swaps swaps = {0};
    int target = 0;
    matching->gains[matching->hits] = gains;
    for (int hit = matching->hits; hit >= 0; hit = matching->holder[target] - 1) {
        target = nearest_target(matching, &swaps, hit);
        close_gap(matching, &swaps, swaps.gap[target]);
        swaps.reached[target] = true;
    }
    for (int hit = -1; hit != matching->hits;) {
        hit = swaps.via[target];
        int freed = matching->picks[hit];
        matching->holder[target] = hit + 1;
        matching->picks[hit] = target;
        target = freed;
    }
    matching->hits++;
    int64_t total = 0;
    for (int hit = 0; hit < matching->hits; hit++)
        total += matching->gains[hit][matching->picks[hit]];
    return total;
}
