/* A bound on the mean time that needs no states. By Wald's identity the casts' mean damage must add
 * up to the HP, and their expected counts obey the limits of time, cooldowns, uses and pool. */
#include "solve/special/chance/hits.h"

#include <math.h>

enum { SECTIONS = 40, SKILLS_WITH_POOL_MAX = 50 };

struct rate_problem {
    const struct scenario *scenario;
    const struct hit_survey *survey;
    double time, time_price, pool_price;
    double best_for_time, best_for_pool; /* no price need be higher */
};

/* Any prices bound the damage within the time. */
static double damage_at(struct rate_problem *problem, double time_price) {
    const struct scenario *scenario = problem->scenario;
    double damage =
        time_price * problem->time +
        (problem->pool_price > 0 ? problem->pool_price * (double)scenario->player.mana : 0);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        double profit = problem->survey->skills[i].capped_mean - time_price * (double)skill->cast -
                        problem->pool_price * (double)skill->cost;
        if (profit > 0)
            damage += profit * fmin((double)skill->uses,
                                    1 + (problem->time - (double)skill->cast) /
                                            (double)wide_max(skill->cooldown, skill->cast));
    }
    return damage;
}

/* The least of a convex function from 0 to `high`, by golden sections. */
static double least_of(struct rate_problem *problem,
                       double (*function)(struct rate_problem *, double), double high) {
    const double part = 0.3819660112501051;
    double low = 0;
    double best = part * high;
    double least = function(problem, best);
    for (int i = 0; i < SECTIONS; i++) {
        bool goes_up = high - best > best - low;
        double trial = best + part * ((goes_up ? high : low) - best);
        double value = function(problem, trial);
        double worse = value < least ? best : trial;
        if (goes_up == (value < least))
            low = worse;
        else
            high = worse;
        if (value < least)
            best = trial;
        least = fmin(value, least);
    }
    return least;
}

static double damage_with_pool_at(struct rate_problem *problem, double pool_price) {
    problem->pool_price = pool_price;
    return least_of(problem, damage_at, problem->best_for_time);
}

static bool is_too_soon(struct rate_problem *problem, double time) {
    bool prices_pool = problem->scenario->player.mana != NO_LIMIT &&
                       problem->scenario->player.skill_count <= SKILLS_WITH_POOL_MAX;
    problem->time = time;
    double damage = prices_pool ? least_of(problem, damage_with_pool_at, problem->best_for_pool)
                                : damage_with_pool_at(problem, 0);
    return damage * (1 + 1e-9) < (double)problem->survey->hp;
}

double rate_bound(const struct scenario *scenario, const struct hit_survey *survey) {
    struct rate_problem problem = {.scenario = scenario, .survey = survey};
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        if (skill->cast > 0)
            problem.best_for_time =
                fmax(problem.best_for_time, survey->skills[i].capped_mean / (double)skill->cast);
        if (skill->cost > 0)
            problem.best_for_pool =
                fmax(problem.best_for_pool, survey->skills[i].capped_mean / (double)skill->cost);
    }
    double early = 0;
    double late = 1;
    while (late < 1e40 && is_too_soon(&problem, late)) {
        early = late;
        late *= 256;
    }
    for (int i = 0; i < SECTIONS; i++) {
        double middle = (early + late) / 2;
        if (is_too_soon(&problem, middle))
            early = middle;
        else
            late = middle;
    }
    return early / (double)DECIMAL_ONE;
}
