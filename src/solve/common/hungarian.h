/* The best way to give the hits of one cast to distinct targets. */
#ifndef GCSOLVE_SOLVE_COMMON_HUNGARIAN_H
#define GCSOLVE_SOLVE_COMMON_HUNGARIAN_H

#include <stdint.h>

/* The most targets that the exact searches take. */
enum { MATCHING_MAX = 64 };

/* Start with `targets` set and the rest zeroed. */
struct matching {
    int targets, hits;
    const int64_t *gains[MATCHING_MAX]; /* per hit and target; within 2^56 either way */
    int64_t hit_share[MATCHING_MAX], target_share[MATCHING_MAX];
    int holder[MATCHING_MAX]; /* per target: 1 + its hit, or 0 */
    int picks[MATCHING_MAX];  /* per hit: its target */
};

/* Adds a hit, which must not be one more than the targets, and gives all hits anew. Returns their
 * total gain, the greatest possible. */
int64_t matching_add(struct matching *matching, const int64_t *gains);

#endif
