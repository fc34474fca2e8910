/* What the makers of scenarios share. */
#ifndef GCSOLVE_BENCH_DRAW_H
#define GCSOLVE_BENCH_DRAW_H

#include "classes/classes.h"
#include "support/random.h"

#include <math.h>

struct draw {
    struct arena *arena;
    struct random random;
    int64_t row;
};

/* Ranges include both ends. C leaves the order of operands open, so no expression draws twice. */
static inline int64_t draw_in(struct draw *draw, int64_t low, int64_t high) {
    return random_in(&draw->random, low, high);
}

static inline int draw_int(struct draw *draw, int low, int high) {
    return random_int(&draw->random, low, high);
}

static inline bool draw_chance(struct draw *draw, int percent) {
    return random_chance(&draw->random, percent);
}

/* Evenly on a logarithmic scale. It halves the range by square roots, which, unlike exp and log,
 * give the same bits everywhere. */
static inline int64_t draw_log(struct draw *draw, int64_t low, int64_t high) {
    double from = (double)low;
    double to = (double)high + 1;
    uint64_t bits = random_next(&draw->random);
    for (int i = 0; i < 60; i++) {
        if (bits >> i & 1)
            from = sqrt(from * to);
        else
            to = sqrt(from * to);
    }
    return (int64_t)from < high ? (int64_t)from : high;
}

/* From `low` to `high` percent of `value`, and at least 1. */
static inline int64_t draw_share(struct draw *draw, int64_t value, int low, int high) {
    int64_t share = (value * draw_int(draw, low * 100, high * 100) + 5000) / 10000;
    return share > 1 ? share : 1;
}

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define DRAW_FROM(draw, array) ((array)[draw_int(draw, 0, COUNT_OF(array) - 1)])

static inline decimal whole(int64_t number) {
    return number * DECIMAL_ONE;
}

static inline decimal halves(int64_t count) {
    return count * DECIMAL_ONE / 2;
}

/* The whole part. */
static inline int64_t units(decimal value) {
    return (int64_t)(value / DECIMAL_ONE);
}

/* Gives the skill a chain in which each hit is `percent` of the one before. */
static inline void set_chain(struct draw *draw, struct skill *skill, int64_t first, int length,
                             int percent) {
    decimal *hits = ARENA_NEW(draw->arena, decimal, length);
    double hit = (double)first;
    for (int i = 0; i < length; i++) {
        hits[i] = whole(hit > 1 ? llround(hit) : 1);
        hit = hit * percent / 100;
    }
    skill->hits = hits;
    skill->hit_count = length;
}

static inline void set_damage(struct draw *draw, struct skill *skill, int64_t damage) {
    set_chain(draw, skill, damage, 1, 100);
}

/* Each ends with a class that has no name. */
extern const struct row_class mana_classes[];
extern const struct row_class bounce_classes[];
extern const struct row_class timed_classes[];
extern const struct row_class crowd_classes[];
extern const struct row_class effects_classes[];
extern const struct row_class chance_classes[];
extern const struct row_class duel_classes[];

/* The parts of the class `mixed`. */
struct scenario make_mana_brief(struct draw *draw);
struct scenario make_cooldown_judge(struct draw *draw);
struct scenario make_bounce_judge(struct draw *draw);

#endif
