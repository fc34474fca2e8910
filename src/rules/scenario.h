/* One combat scenario, of any kind. A rule that the kind does not use holds its neutral value, so
 * a `cooldown` scenario is also a `fight` with free skills. */
#ifndef GCSOLVE_RULES_SCENARIO_H
#define GCSOLVE_RULES_SCENARIO_H

#include "base/arena.h"
#include "base/decimal.h"
#include "base/span.h"

enum kind { KIND_MANA, KIND_COOLDOWN, KIND_BOUNCE, KIND_FIGHT, KIND_BURST };
enum { KIND_COUNT = KIND_BURST + 1 };

/* The most skills, hits in a chain, or targets. */
enum { LIST_MAX = 10000 };

/* An absent cap. It is above every value, so it can be compared like one. */
#define NO_LIMIT WIDE_MAX

/* The greatest weakness: such a target takes 1,001 times the damage. */
#define RESIST_MIN (-1000 * DECIMAL_ONE)

/* Every value lies in 0..DECIMAL_VALUE_MAX, but for NO_LIMIT and `resist`. */
struct skill {
    struct span name;    /* distinct within the scenario; empty for s1, s2... */
    const decimal *hits; /* the chain's damage before defence, in order */
    int hit_count;       /* at least 1; more only in bounce and fight */
    decimal cost, step;  /* the k-th cast costs min(cost + (k - 1) * step, max_cost) */
    decimal max_cost;    /* at least `cost`, or NO_LIMIT */
    wide uses;           /* a plain count, or NO_LIMIT */
    decimal cooldown;    /* seconds, from the start of the cast */
    decimal cast;        /* seconds; where time counts, a damaging skill has this or a cooldown */
};

struct target {
    struct span name; /* distinct within the scenario; empty for t1, t2... */
    decimal hp;       /* 0 is dead from the start; NO_LIMIT in burst */
    decimal armor;
    decimal resist; /* RESIST_MIN..DECIMAL_ONE */
};

struct scenario {
    enum kind kind;
    int skill_count;  /* at least 1; exactly 1 in bounce */
    int target_count; /* at least 1; more only in bounce and fight */
    struct skill *skills;
    struct target *targets;
    decimal overkill; /* NO_LIMIT for `any`, and in every kind but mana */
    decimal mana;     /* the pool, or NO_LIMIT */
    decimal time;     /* NO_LIMIT in every kind but burst */
    decimal chip;
};

const char *kind_name(enum kind kind);

/* Whether casts take time. */
static inline bool kind_is_timed(enum kind kind) {
    return kind == KIND_COOLDOWN || kind == KIND_FIGHT || kind == KIND_BURST;
}

/* Whether there can be several targets, and chains of hits. */
static inline bool kind_has_groups(enum kind kind) {
    return kind == KIND_BOUNCE || kind == KIND_FIGHT;
}

/* Whether a larger answer is the better one. */
static inline bool kind_maximises(enum kind kind) {
    return kind == KIND_BURST;
}

/* A scenario of the kind's defaults. Each skill has one hit of 0, and each target no HP. */
struct scenario scenario_new(struct arena *arena, enum kind kind, int skills, int targets);

/* A copy whose skills and targets can be changed. Names and hits stay shared. */
struct scenario scenario_copy(struct arena *arena, const struct scenario *scenario);

#endif
