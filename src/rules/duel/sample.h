/* Seeded fights of a strategy. The draws are integers, so every machine sees the same fights. */
#ifndef GCSOLVE_RULES_DUEL_SAMPLE_H
#define GCSOLVE_RULES_DUEL_SAMPLE_H

#include "rules/duel/bout.h"

enum { SAMPLE_FIGHTS = 10000, SAMPLE_FIGHTS_MIN = 20, SPREAD_BINS_MAX = 40 };

/* The fights that check a result, and among which its plan is the typical one. */
enum { SAMPLE_CHECKED_FIGHTS = 64 };

/* How a quantity is spread over the fights that were won. All zero if there were none. */
struct spread {
    double mean, deviation;                 /* in seconds or HP; the second is that of one fight */
    decimal least, low, median, high, most; /* `low` and `high`: the 10th and 90th percentiles */
    decimal bin_width; /* bin i counts from least + i * bin_width, up to the next bin */
    int bin_count;
    int bins[SPREAD_BINS_MAX];
};

struct fight_sample {
    int fights; /* fewer than were asked for if they are long */
    int wins;
    int endings[ENDING_COUNT]; /* the sample stops at an illegal one */
    struct spread time;
    struct spread hp_left;           /* all zero for a player without HP */
    const double *casts[SIDE_COUNT]; /* per skill, the mean in a fight, won or not */
    const struct bout_end *ends;     /* per fight */
    bool is_certain;                 /* no draw was made, so all fights are alike */
    int typical; /* the number of a fight with the commonest ending, and of median length */
};

/* Plays up to `fights` fights: as many as fit in about half a second, counted in steps and not by
 * the clock, and at least SAMPLE_FIGHTS_MIN. */
struct fight_sample sample_fights(struct arena *arena, const struct scenario *scenario,
                                  const struct strategy *strategy, int fights);

/* Plays the fight of this number again, such as `typical`, and records it. Of one that is cut
 * short, only the start is played. */
struct bout_log sample_log(struct arena *arena, const struct scenario *scenario,
                           const struct strategy *strategy, int number);

/* Only its plan, which takes far less room. */
struct plan sample_plan(struct arena *arena, const struct scenario *scenario,
                        const struct strategy *strategy, int number);

/* The log of the fight whose plan certify() gives the row. */
struct bout_log sample_typical_log(struct arena *arena, const struct scenario *scenario,
                                   const struct strategy *strategy);

#endif
