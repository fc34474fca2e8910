/* The best way to give the hits of one cast to distinct foes. */
#ifndef GCSOLVE_SOLVE_COMMON_HUNGARIAN_H
#define GCSOLVE_SOLVE_COMMON_HUNGARIAN_H

#include <stdint.h>

/* The most foes that the exact searches take. */
enum { FOES_MAX = 64 };

/* Start with `foes` set and the rest zeroed. */
struct matching {
    int foes, hits;
    const int64_t *gains[FOES_MAX]; /* per hit and foe; within 2^56 either way */
    int64_t hit_share[FOES_MAX], foe_share[FOES_MAX];
    int holder[FOES_MAX]; /* per foe: 1 + its hit, or 0 */
    int picks[FOES_MAX];  /* per hit: its foe */
};

/* Adds a hit, which must not be one more than the foes, and gives all hits anew. Returns their
 * total gain, the greatest possible. */
int64_t matching_add(struct matching *matching, const int64_t *gains);

#endif
