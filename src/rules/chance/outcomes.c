#include "rules/chance/outcomes.h"

bool scenario_has_chance(const struct scenario *scenario) {
    for (int i = 0; scenario->player.extras && i < scenario->player.skill_count; i++) {
        const struct extras *extras = &scenario->player.extras[i];
        bool may_crit =
            extras->crit > 0 && extras->crit < CHANCE_ONE && extras->crit_damage > DECIMAL_ONE;
        if (extras->accuracy > 0 &&
            (extras->accuracy < CHANCE_ONE || may_crit || roll_totals(extras) > 1))
            return true;
    }
    return false;
}

struct outcomes outcomes_of(struct arena *arena, const struct scenario *scenario, int skill) {
    const struct extras *extras = &scenario->player.extras[skill];
    double whole = (double)(CHANCE_ONE * CHANCE_ONE);
    return (struct outcomes){
        .scenario = scenario,
        .skill = skill,
        .cap = exact_hp(scenario),
        .totals = roll_totals(extras),
        .dice = extras->dice.count > 1 ? dice_chances(arena, extras->dice) : NULL,
        .chance = {(double)(extras->accuracy * (CHANCE_ONE - extras->crit)) / whole,
                   (double)(extras->accuracy * extras->crit) / whole}};
}

static double chance_of(const struct outcomes *outcomes, int64_t total, bool critical) {
    double chance = outcomes->chance[critical];
    return outcomes->dice ? chance * outcomes->dice[total] : chance / (double)outcomes->totals;
}

struct weighted_hit outcomes_at(const struct outcomes *outcomes, int64_t total, bool critical) {
    wide hit = exact_hit(outcomes->scenario, outcomes->skill,
                         (struct cast_outcome){.is_critical = critical, .roll = total});
    return (struct weighted_hit){wide_min(hit, outcomes->cap),
                                 chance_of(outcomes, total, critical)};
}

double outcomes_mean(const struct outcomes *outcomes) {
    double mean = 0;
    for (int critical = 0; critical < 2; critical++)
        for (int64_t total = 0; total < outcomes->totals && outcomes->chance[critical] > 0;
             total++) {
            struct weighted_hit outcome = outcomes_at(outcomes, total, critical);
            mean += (double)outcome.hit * outcome.chance;
        }
    return mean;
}

/* The first total that deals something; `totals` if none does. */
static int64_t first_to_hurt(const struct outcomes *outcomes, bool critical) {
    int64_t total = outcomes->chance[critical] > 0 ? 0 : outcomes->totals;
    while (total < outcomes->totals && outcomes_at(outcomes, total, critical).hit == 0)
        total++;
    return total;
}

wide outcomes_median(const struct outcomes *outcomes) {
    int64_t next[2];
    double hurts = 0;
    for (int critical = 0; critical < 2; critical++) {
        next[critical] = first_to_hurt(outcomes, critical);
        for (int64_t total = next[critical]; total < outcomes->totals; total++)
            hurts += chance_of(outcomes, total, critical);
    }
    /* Sums that are exactly a half may fall short of it by their rounding. */
    double half = hurts * (0.5 - 1e-10);
    wide median = 0;
    for (double sum = 0; sum < half;) {
        struct weighted_hit heads[2] = {{.hit = NO_LIMIT}, {.hit = NO_LIMIT}};
        for (int critical = 0; critical < 2; critical++)
            if (next[critical] < outcomes->totals)
                heads[critical] = outcomes_at(outcomes, next[critical], critical);
        int lower = heads[1].hit < heads[0].hit;
        median = heads[lower].hit;
        sum += heads[lower].chance;
        next[lower]++;
    }
    return median;
}

const decimal *typical_hits(struct arena *arena, const struct scenario *scenario) {
    if (!kind_reads(scenario->kind, RULE_CHANCE))
        return NULL;
    decimal *hits = ARENA_NEW(arena, decimal, scenario->player.skill_count);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct outcomes outcomes = outcomes_of(arena, scenario, i);
        hits[i] = exact_to_hp(outcomes_median(&outcomes));
    }
    return hits;
}
