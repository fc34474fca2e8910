#include "rules/chance/profile.h"

#include "rules/chance/clocks.h"
#include "rules/chance/kill_times.h"
#include "rules/chance/outcomes.h"

/* A sum of chances that is exactly a quantile may fall short of it by this. */
#define ROUNDING 1e-9

/* Decisions are sought among so many casts of the typical fight. */
enum { SEARCHED_CASTS_MAX = 1000000 };

const int profile_percents[PROFILE_QUANTILES] = {10, 50, 90};

static decimal to_decimal(double value) {
    return (decimal)(value * (double)DECIMAL_ONE + 0.5 + ROUNDING);
}

/* Keeps a point for each rise of `step`, and the first and the last. False if they do not fit. */
static bool draw_curve(const struct kill_times *times, decimal step, struct profile *profile) {
    double sum = 0;
    decimal drawn = 0;
    decimal before_last = 0;
    profile->point_count = 0;
    for (int i = 0; i < times->count; i++) {
        sum += times->kills[i].chance;
        decimal chance = wide_min(to_decimal(sum), DECIMAL_ONE);
        bool time_goes_on =
            i + 1 < times->count && times->kills[i + 1].time == times->kills[i].time;
        if (time_goes_on || chance <= drawn)
            continue;
        if (profile->point_count > 1 && drawn - before_last < step)
            profile->point_count--;
        else
            before_last = drawn;
        if (profile->point_count == PROFILE_POINTS_MAX)
            return false;
        profile->points[profile->point_count++] = (struct kill_point){times->kills[i].time, chance};
        drawn = chance;
    }
    return true;
}

static decimal quantile(const struct kill_times *times, int percent) {
    double sum = ROUNDING;
    for (int i = 0; i < times->count; i++) {
        sum += times->kills[i].chance;
        if (sum * 100 >= percent)
            return times->kills[i].time;
    }
    return NO_LIMIT;
}

static void share_damage(struct arena *scratch, const struct scenario *scenario,
                         const double *casts, struct profile *profile) {
    double *damage = ARENA_ZERO(scratch, double, scenario->player.skill_count);
    double all = 0;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        if (casts[i] > 0) {
            struct outcomes outcomes = outcomes_of(scratch, scenario, i);
            outcomes.cap = NO_LIMIT;
            damage[i] = casts[i] * outcomes_mean(&outcomes);
        }
        all += damage[i];
    }
    for (int i = 0; i < scenario->player.skill_count; i++) {
        profile->casts[i] = to_decimal(casts[i]);
        profile->shares[i] = all > 0 ? to_decimal(damage[i] / all) : 0;
    }
}

/* The HP that the casts of the typical fight so far could have left, with other outcomes. */
struct reach {
    wide least, most;
};

static void widen_reach(const struct scenario *scenario, int skill, struct reach *reach) {
    const struct extras *extras = &scenario->player.extras[skill];
    struct cast_outcome best = {.is_critical = extras->crit > 0, .roll = roll_totals(extras) - 1};
    struct cast_outcome worst = {.misses = extras->accuracy < CHANCE_ONE,
                                 .is_critical = extras->crit == CHANCE_ONE};
    reach->least = wide_max(1, reach->least - exact_hit(scenario, skill, best));
    reach->most -= exact_hit(scenario, skill, worst);
}

static const struct choice *choice_at(const struct policy_play *play, wide hp) {
    return policy_choose(play->policy, play->node,
                         policy_layers(play->policy, wide_div_up(hp, play->layer)));
}

/* The HP above which the choice holds. */
static wide floor_of(const struct policy_play *play, const struct choice *choice) {
    return wide_mul(policy_top(play->policy, choice->above), play->layer);
}

static void list_options(const struct policy_play *play, struct reach reach,
                         struct decision *decision) {
    const struct choice *top = choice_at(play, reach.most);
    const struct choice *end = choice_at(play, reach.least);
    const struct choice *typical = policy_play_choose(play);
    const struct choice *from = typical - top > OPTIONS_MAX / 2 ? typical - OPTIONS_MAX / 2 : top;
    for (const struct choice *choice = from; choice <= end; choice++) {
        struct hp_option option = {
            .above = exact_to_hp(floor_of(play, choice)),
            .up_to = exact_to_hp(choice <= top ? reach.most : floor_of(play, choice - 1)),
            .skill = choice->skill};
        struct hp_option *next = &decision->options[decision->option_count];
        if (decision->option_count > 0 && next[-1].skill == option.skill)
            next[-1].above = option.above;
        else if (decision->option_count == OPTIONS_MAX)
            break;
        else if (option.skill != POLICY_GIVES_UP)
            decision->options[decision->option_count++] = option;
    }
}

static void keep_decision(struct profile *profile, const struct decision *decision) {
    if (profile->decision_count == DECISIONS_MAX)
        memmove(profile->decisions, profile->decisions + 1,
                (size_t)--profile->decision_count * sizeof *decision);
    profile->decisions[profile->decision_count++] = *decision;
}

static void find_decisions(struct arena *scratch, const struct clocks *clocks,
                           struct profile *profile) {
    const struct scenario *scenario = clocks->scenario;
    wide *medians = ARENA_ZERO(scratch, wide, scenario->player.skill_count);
    struct policy_play play = policy_play_start(clocks->policy, scenario);
    struct reach reach = {play.hp, play.hp};
    decimal time = 0;
    const struct choice *choice;
    for (int cast = 1; cast < SEARCHED_CASTS_MAX && (choice = policy_play_choose(&play)); cast++) {
        struct decision decision = {.cast = cast, .time = time, .hp = exact_to_hp(play.hp)};
        list_options(&play, reach, &decision);
        if (decision.option_count > 1)
            keep_decision(profile, &decision);
        int skill = choice->skill;
        if (medians[skill] == 0) {
            struct outcomes outcomes = outcomes_of(scratch, scenario, skill);
            medians[skill] = outcomes_median(&outcomes);
        }
        widen_reach(scenario, skill, &reach);
        time += clocks_time_of(clocks, play.node, choice);
        policy_play_hit(&play, choice->next, medians[skill]);
    }
}

static const struct profile *profile_of(struct arena *keep, struct arena *scratch,
                                        const struct clocks *clocks) {
    const struct scenario *scenario = clocks->scenario;
    struct kill_times times;
    if (!kill_times_find(scratch, clocks, &times))
        return NULL;
    struct profile *profile = ARENA_ZERO(keep, struct profile, 1);
    profile->fights = times.fights;
    profile->casts = ARENA_NEW(keep, decimal, scenario->player.skill_count);
    profile->shares = ARENA_NEW(keep, decimal, scenario->player.skill_count);
    if (!draw_curve(&times, 0, profile))
        draw_curve(&times, DECIMAL_ONE / (PROFILE_POINTS_MAX - 3), profile);
    for (int i = 0; i < PROFILE_QUANTILES; i++)
        profile->ends_by[i] = quantile(&times, profile_percents[i]);
    share_damage(scratch, scenario, times.casts, profile);
    find_decisions(scratch, clocks, profile);
    return profile;
}

const struct profile *profile_find(struct arena *keep, struct arena *scratch,
                                   const struct scenario *scenario, const struct result *result) {
    if (!result->has_plan || !result->policy)
        return NULL;
    struct arena_mark mark = arena_mark(scratch);
    struct clocks clocks;
    const struct profile *profile = NULL;
    if (clocks_find(scratch, scenario, result->policy, &clocks) == AUDIT_PASSED)
        profile = profile_of(keep, scratch, &clocks);
    arena_release(scratch, mark);
    return profile;
}
