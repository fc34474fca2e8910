#include "analysis/fight_outcomes.h"

#include "rules/chance/kill_times.h"
#include "rules/duel/sample.h"
#include "rules/replay.h"

#include <math.h>

static decimal to_supported_digits(double value, double standard_error) {
    decimal step = 1;
    while (wide_to_double(10 * step) <= standard_error * (double)DECIMAL_ONE)
        step *= 10;
    return (wide)round(value * (double)DECIMAL_ONE / wide_to_double(step)) * step;
}

/* A sample in which every fight ends alike still leaves the doubt of one fight. */
static decimal share_of(int wins, int fights) {
    double share = (double)wins / fights;
    return to_supported_digits(share, fmax(sqrt(share * (1 - share) / fights), 1.0 / fights));
}

static decimal mean_of(const struct spread *spread, int wins) {
    if (spread->least == spread->most)
        return spread->least;
    return to_supported_digits(spread->mean, spread->deviation / sqrt(wins));
}

static struct fight_outcomes of_strategy(struct arena *arena, const struct scenario *scenario,
                                         const struct strategy *strategy) {
    struct fight_sample sample = sample_fights(arena, scenario, strategy, SAMPLE_FIGHTS);
    struct fight_outcomes outcomes = NO_FIGHT_OUTCOMES;
    if (sample.fights == 0 || sample.endings[ENDING_ILLEGAL] > 0)
        return outcomes;
    outcomes.win_rate = share_of(sample.wins, sample.fights);
    if (sample.wins > 0)
        outcomes.mean_time = mean_of(&sample.time, sample.wins);
    if (sample.wins > 0 && scenario->opposition->player.hp != NO_LIMIT)
        outcomes.hp_left = mean_of(&sample.hp_left, sample.wins);
    return outcomes;
}

static struct fight_outcomes of_policy(struct arena *arena, const struct scenario *scenario,
                                       const struct policy *policy) {
    struct fight_outcomes outcomes = NO_FIGHT_OUTCOMES;
    struct clocks clocks;
    struct kill_times times;
    if (clocks_find(arena, scenario, policy, &clocks) != AUDIT_PASSED ||
        !kill_times_find(arena, &clocks, &times))
        return outcomes;
    double chance = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < times.count; i++) {
        double time = decimal_to_double(times.kills[i].time);
        chance += times.kills[i].chance;
        sum += times.kills[i].chance * time;
        squares += times.kills[i].chance * time * time;
    }
    bool is_exact = times.fights == 0;
    outcomes.win_rate =
        is_exact ? to_supported_digits(chance, 0) : share_of(times.count, times.fights);
    if (chance > 0) {
        double mean = sum / chance;
        double variance = fmax(0, squares / chance - mean * mean);
        outcomes.mean_time = to_supported_digits(mean, is_exact ? 0 : sqrt(variance / times.count));
    }
    return outcomes;
}

/* Where only the player acts. Without a policy, the plan is the whole way to play. */
static struct fight_outcomes of_one_side(struct arena *arena, const struct scenario *scenario,
                                         const struct result *result) {
    if (!kind_maximises(scenario->kind) && result_status(result) == STATUS_OPTIMAL)
        return (struct fight_outcomes){DECIMAL_ONE, result->answer, OUTCOME_EMPTY};
    const struct scenario *played = result_scenario(result, scenario);
    if (result->policy)
        return of_policy(arena, played, result->policy);
    struct fight_outcomes outcomes = NO_FIGHT_OUTCOMES;
    if (!result->has_plan)
        return outcomes;
    outcomes.win_rate = kind_maximises(scenario->kind) ? result->answer : DECIMAL_ONE;
    if (outcomes.win_rate == 0)
        return outcomes;
    struct tally tally;
    if (kind_scores_plans(played->kind))
        outcomes.mean_time = replay(arena, played, &result->plan).score;
    else if (replay_tally(arena, played, &result->plan, &tally))
        outcomes.mean_time = tally.time;
    return outcomes;
}

/* What is proven overrules what is simulated. */
static void agree_with_answer(const struct scenario *scenario, const struct result *result,
                              struct fight_outcomes *outcomes) {
    if (kind_maximises(scenario->kind)) {
        if (outcomes->win_rate != OUTCOME_EMPTY || result->answer == result->bound)
            outcomes->win_rate =
                wide_min(wide_max(outcomes->win_rate, result->answer), result->bound);
    } else if (!scenario->opposition || !enemy_can_hurt(scenario->opposition)) {
        outcomes->win_rate = DECIMAL_ONE;
        outcomes->mean_time =
            outcomes->mean_time == OUTCOME_EMPTY
                ? result->answer
                : wide_min(wide_max(outcomes->mean_time, result->bound), result->answer);
    }
}

struct fight_outcomes fight_outcomes_find(struct arena *scratch, const struct scenario *scenario,
                                          const struct result *result) {
    if (result->obstacle != OBSTACLE_NONE || !kind_reads(scenario->kind, RULE_CHANCE))
        return NO_FIGHT_OUTCOMES;
    struct arena_mark mark = arena_mark(scratch);
    struct fight_outcomes outcomes = result->strategy
                                         ? of_strategy(scratch, scenario, result->strategy)
                                         : of_one_side(scratch, scenario, result);
    arena_release(scratch, mark);
    if (result->has_plan)
        agree_with_answer(scenario, result, &outcomes);
    if (result->solved_as && outcomes.mean_time != OUTCOME_EMPTY &&
        scenario->opposition->player.hp != NO_LIMIT)
        outcomes.hp_left = scenario->opposition->player.hp;
    return outcomes;
}
