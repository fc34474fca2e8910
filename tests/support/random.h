/* Seeded random numbers that are the same on every machine (SplitMix64). */
#ifndef GCSOLVE_TESTS_RANDOM_H
#define GCSOLVE_TESTS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* From `low` to `high`, both included. */
static inline int64_t random_in(struct random *random, int64_t low, int64_t high) {
    return low + (int64_t)(random_next(random) % (uint64_t)(high - low + 1));
}

static inline int random_int(struct random *random, int low, int high) {
    return (int)random_in(random, low, high);
}

static inline bool random_chance(struct random *random, int percent) {
    return random_in(random, 0, 99) < percent;
}

#endif
