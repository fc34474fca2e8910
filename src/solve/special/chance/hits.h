/* What each skill's casts deal, counted in layers of HP. Hits are never rounded, so they start as
 * millionths of millionths, after armor; resistance scales the HP instead. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_HITS_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_HITS_H

#include "rules/scenario.h"
#include "solve/common/work.h"

/* A chance of 1 in the making of a spread, and a mean of one layer. */
#define CERTAIN ((wide)1 << 96)
#define MEAN_ONE ((wide)1 << 80)

/* The most layers that a hit may cross. */
enum { HIT_LAYERS_MAX = 1 << 24 };

/* Hits of first, first + stride... layers, each with the same chance. Weights are chances times
 * 2^64, rounded down. */
struct layer_run {
    int first, stride, count;
    wide chance;
    uint64_t weight, weight_if_hit;
};

struct hit_spread {
    struct layer_run *runs;
    int run_count;
    int least, most; /* of the hits above 0; 0 if there is none */
    int strides;     /* of the runs of several hits, together */
    wide hit_chance;
    uint64_t miss;         /* the weight of no damage */
    wide mean, mean_error; /* the true mean is at most so much more */
};

struct hit_table {
    wide unit;   /* the raw damage of a layer */
    wide layers; /* the HP, rounded up */
    bool is_coarse;
    struct hit_spread *spreads; /* per skill */
    int longest_run, most_runs, most;
};

/* What holds for a skill whatever the unit. */
struct hit_summary {
    double mean, capped_mean; /* in raw damage; the second counts no more than the HP */
    wide least, most;         /* of all results, misses included */
};

struct hit_survey {
    wide hp;   /* in raw damage */
    wide unit; /* the greatest that divides every hit short of a kill */
    wide most;
    double weakest; /* the least capped mean of a skill that can hurt */
    struct hit_summary *skills;
    bool is_cut_short; /* the work ran out, and the rest is void */
};

/* The target must not resist everything. */
struct hit_survey hits_survey(const struct scenario *scenario, struct work *work);

/* Hits are rounded to the unit, up or down. False if the row's work or the memory runs out. */
bool hits_in_layers(const struct scenario *scenario, const struct hit_survey *survey, wide unit,
                    bool rounds_up, struct work *work, struct hit_table *table);

struct listed_hit {
    int skill;
    wide units;      /* of the survey, above 0; a kill counts as the HP, rounded up */
    uint64_t weight; /* as in a run */
};

/* Each outcome by itself, and none rounded. */
struct hit_list {
    struct listed_hit *items;
    int count;
    uint64_t *misses; /* per skill: the weight of no damage */
    bool has_misses;
};

/* False if the skills have more than `most` outcomes together. */
bool hits_list(const struct scenario *scenario, const struct hit_survey *survey, int most,
               struct work *work, struct hit_list *list);

/* A lower bound on the mean time, in seconds; see rate_bound.c. */
double rate_bound(const struct scenario *scenario, const struct hit_survey *survey);

#endif
