/* The constraints of a fight up to a horizon, as a Lagrangian relaxation prices them.
 *
 * - A unary resource holds one interval at a time: the casts, the GCDs, the copies of a dot.
 * - A buff window is a unary resource that is open only while a buff is up. The buff sells it, and
 *   boosted hits must buy it.
 * - A reservoir is filled and drawn on, within a capacity: the pool, charges, an open combo.
 * - A cardinality constraint limits a count of casts: by their uses, by their timer, or to the hits
 *   that fit in each copy of a buff.
 *
 * What is left unpriced is one chain of casts for each timer, which a small DP solves. So is a
 * combo whose next skills have no timer: its opener earns what they will, and holds their resource
 * meanwhile.
 *
 * Prices change from step to step, and a step is `stride` times of the grid. With a stride above 1,
 * starts and lengths are rounded down to steps, and each resource also has one price for exact
 * time. */
#ifndef GCSOLVE_SOLVE_BOUNDS_RELAXATION_H
#define GCSOLVE_SOLVE_BOUNDS_RELAXATION_H

#include "solve/model/state.h"

/* Further buffs are taken to be always up. */
enum { PRICED_BUFFS_MAX = 4, DOT_CHOICES_MAX = 24 };

struct unary_resource {
    int timer;        /* that blocks it, or NONE */
    int buff;         /* that sells it, or NONE */
    int source;       /* one that uses it, if it serves one timer or dot; else NONE */
    int64_t overhang; /* how long it stays open after the buff */
    double width;     /* the intervals that it holds at once: more than 1 only for charges */
    double typical;   /* length of an interval */
};

struct resource_interval {
    int resource;
    int from, to;           /* in steps from the start of the cast */
    int64_t offset, length; /* exact */
    double amount;          /* negative if it is sold */
};

enum reservoir_sort { RESERVOIR_POOL, RESERVOIR_CHARGES, RESERVOIR_COMBO };

struct reservoir {
    enum reservoir_sort sort;
    int skill; /* whose charges or combo it is */
    double capacity, typical;
    double *inflow; /* per step */
};

struct reservoir_draw {
    int reservoir, at;
    double amount; /* negative for a gain */
};

enum cardinality_sort { COUNT_USES, COUNT_TIMER, COUNT_BOOSTS };

struct cardinality {
    enum cardinality_sort sort;
    int skill;
    int64_t cooldown, shortest; /* of a timer: the least of its skills, and their shortest cast */
    int buff;                   /* whose boosts are counted */
};

/* So many ticks count if the dot's resource is held for the interval. */
struct dot_choice {
    int64_t ticks, fewest;
    struct resource_interval interval;
};

/* A skill, or the auto. */
struct priced_source {
    int first, last; /* the steps in which it may start */
    struct resource_interval *intervals;
    int interval_count;
    struct resource_interval windows[PRICED_BUFFS_MAX][3];
    int window_counts[PRICED_BUFFS_MAX];
    int boost_counts[PRICED_BUFFS_MAX]; /* the cardinality that a boost draws on, or NONE */
    int first_sold, sold_count;         /* the cardinalities that its own buff adds to */
    unsigned buffs;                     /* that may boost it, as bits */
    double hits[1 << PRICED_BUFFS_MAX], ticks[1 << PRICED_BUFFS_MAX]; /* by set of buffs */
    struct dot_choice *choices;
    int choice_count; /* at least 1 */
    struct reservoir_draw draws[5];
    int draw_count;
    int cardinalities[2], cardinality_count;
    int chain;       /* its own */
    int spacing;     /* steps to the next cast of its chain */
    double times;    /* casts in one step */
    int combo, busy; /* the chain that it opens, or NONE, and after how many steps */
};

struct cast_chain {
    int *skills;
    int count;
    int opener; /* if the chain is the one next step of its combo; else NONE */
    /* Its casts wait for this timer, less the reserve, and for `gcd_timer`. Either may be NONE. */
    int timer, gcd_timer;
    int64_t reserve;
};

struct relaxation {
    const struct instance *instance;
    int64_t horizon, stride;
    int steps;
    struct unary_resource *resources;
    struct reservoir *reservoirs;
    struct cardinality *cardinalities;
    struct priced_source *sources;
    struct cast_chain *chains; /* a combo comes before the chain of its opener */

    int resource_count, reservoir_count, cardinality_count, chain_count;
    int combo_resource;     /* of the casts that combos see */
    bool has_open_resource; /* if not, no cast takes time, and that one means nothing */
    int *dot_resources;     /* per dot, or NONE */
    int buffs[PRICED_BUFFS_MAX], buff_count;
    double typical_damage, typical_time; /* of a cast */
    double typical_interval;             /* from one cast to the next */
};

/* `opens[skill]` is a time before which it cannot start. */
struct relaxation relaxation_new(struct arena *arena, const struct instance *instance,
                                 int64_t horizon, const int64_t *opens, bool counts_boosts);

/* The step that a time is in; all times past the last step are in one more. */
static inline int relaxation_step(const struct relaxation *relaxation, int64_t time) {
    /* A test for exactly 1 would be compiled away, and leave the slow division. */
    return (int)time_min(relaxation->stride > 1 ? time / relaxation->stride : time,
                         relaxation->steps);
}

/* What a cast of the buff in this step adds to a cardinality of its boosts. */
double cardinality_sold(const struct relaxation *relaxation, const struct cardinality *cardinality,
                        int step);

/* What a state has of each. */
double reservoir_level(const struct relaxation *relaxation, const struct reservoir *reservoir,
                       const struct state *state);
double cardinality_left(const struct relaxation *relaxation, const struct cardinality *cardinality,
                        const struct state *state);

#endif
