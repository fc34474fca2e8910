#include "rules/duel/audit.h"

#include <math.h>

/* The logarithm of 10^9, times two tails and each size at which a sample may have stopped. */
#define SURPRISE_MAX 25.6

/* An answer is rounded to six places. */
enum { SLACK = 2 };

/* By Chernoff's bound, the chance of at most `seen` successes is below e to minus this. */
static double surprise_at(int seen, int tries, decimal least_chance) {
    double chance = decimal_to_double(least_chance - SLACK);
    double share = (double)seen / tries;
    if (share >= chance)
        return 0;
    return (seen > 0 ? seen * log(share / chance) : 0) +
           (tries - seen) * log((1 - share) / (1 - chance));
}

static bool bears_out_chance(const struct fight_sample *sample, const struct result *result) {
    int most_wins = sample->wins + sample->endings[ENDING_CUT_SHORT];
    if (sample->is_certain)
        return (most_wins > 0 || result->answer <= SLACK) &&
               (sample->wins == 0 || result->bound >= DECIMAL_ONE - SLACK);
    return surprise_at(most_wins, sample->fights, result->answer) < SURPRISE_MAX &&
           surprise_at(sample->fights - sample->wins, sample->fights, DECIMAL_ONE - result->bound) <
               SURPRISE_MAX;
}

/* If the answer holds, a fight's length over the answer has a mean of at most its chance to be won.
 * So a bet on the difference cannot expect to gain, and Ville's inequality limits its winnings.
 * Quick fights refute nothing, since a rare one may be very long. */
static bool bears_out_time(const struct fight_sample *sample, const struct result *result) {
    const struct bout_end *ends = sample->ends;
    if (sample->endings[ENDING_STALEMATE] > 0)
        return false;
    if (sample->is_certain && ends->ending != ENDING_CUT_SHORT)
        return ends->ending == ENDING_WIN && ends->time <= result->answer + SLACK &&
               ends->time >= result->bound - SLACK;
    double winnings = 0;
    for (int i = 0; i < sample->fights; i++) {
        double length = wide_to_double(ends[i].time) / wide_to_double(result->answer + SLACK);
        winnings += log1p((length - (ends[i].ending != ENDING_DEATH)) / 2);
    }
    return winnings < SURPRISE_MAX;
}

bool sample_bears_out(const struct fight_sample *sample, enum kind kind,
                      const struct result *result) {
    if (sample->endings[ENDING_ILLEGAL] > 0)
        return false;
    if (!result->has_plan)
        return true;
    if (kind_maximises(kind))
        return result->answer <= result->bound && bears_out_chance(sample, result);
    return result->answer >= result->bound && bears_out_time(sample, result);
}
