#include "analysis/unproven.h"

#include "rules/column_values.h"

/* Times are fine if the shortest cast is more than so many of their common steps. */
enum { STEPS_IN_ROUND_CAST = 10 };

/* The greatest common divisor of the column's values; 0 if it has none. */
static decimal divisor_of(const struct scenario *scenario, enum column column) {
    decimal divisor = 0;
    if (!column_is_read(column, scenario->kind))
        return 0;
    for (int i = 0; i < column_length(scenario, column); i++) {
        decimal value = column_get(scenario, column, i);
        if (value > 0 && value != NO_LIMIT)
            divisor = wide_gcd(value, divisor);
    }
    return divisor;
}

static bool has_fine_times(const struct scenario *scenario) {
    decimal step = 0;
    decimal shortest = NO_LIMIT;
    for (enum column column = 0; column < COLUMN_KIT; column++)
        if (column_specs[column].measure == MEASURE_SECONDS && column != COLUMN_TIME)
            step = wide_gcd(divisor_of(scenario, column), step);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct fighter *player = &scenario->player;
        decimal busy = wide_max(player->skills[i].cast, player->extras ? player->extras[i].gcd : 0);
        if (busy > 0)
            shortest = wide_min(shortest, busy);
    }
    return step > 0 && shortest != NO_LIMIT && shortest > STEPS_IN_ROUND_CAST * step;
}

/* Only under chance is each value of the HP a state. */
static bool has_fine_damage(const struct scenario *scenario) {
    static const enum column columns[] = {COLUMN_DAMAGE, COLUMN_CRIT_DAMAGE, COLUMN_ENEMY_DAMAGE,
                                          COLUMN_ENEMY_CRIT_DAMAGE};
    decimal step = 0;
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        step = wide_gcd(divisor_of(scenario, columns[i]), step);
    return kind_reads(scenario->kind, RULE_CHANCE) && step % (DECIMAL_ONE / 100) != 0;
}

static enum limit limit_of(const struct result *result, const struct work *work) {
    if (work_lacked_memory(work))
        return LIMIT_SYSTEM_MEMORY;
    if (work->budget.timed_out)
        return LIMIT_TIME;
    if (result->is_imprecise)
        return LIMIT_PRECISION;
    return budget_over(&work->budget) ? LIMIT_WORK : LIMIT_STATES;
}

struct unproven unproven_find(const struct scenario *scenario, const struct result *result,
                              const struct work *work) {
    return (struct unproven){limit_of(result, work), has_fine_times(scenario),
                             has_fine_damage(scenario)};
}

/* NULL if nothing is fine. */
static const char *rounder(struct unproven why) {
    if (why.has_fine_times)
        return why.has_fine_damage ? "rounder times and damage" : "rounder times";
    return why.has_fine_damage ? "rounder damage and crit_damage" : NULL;
}

static const struct {
    const char *name, *advice;
} limits[] = {
    [LIMIT_NONE] = {"", ""},
    [LIMIT_PRECISION] = {" within the precision of the arithmetic", "; no option helps"},
    [LIMIT_STATES] = {" within the limit on states", "; no option helps"},
    [LIMIT_WORK] = {" within the work limit", "; a higher --effort may help"},
    [LIMIT_TIME] = {" within --time-limit", "; a longer one may help"},
    [LIMIT_SYSTEM_MEMORY] = {", as the system refused memory",
                             "; allow 256 MB for each thread, or lower -j"},
};

const char *unproven_limit(struct unproven why) {
    return limits[why.limit].name;
}

void unproven_write_advice(struct text *text, struct unproven why) {
    if (why.limit == LIMIT_STATES && rounder(why))
        text_printf(text, "; %s may help, but no option does", rounder(why));
    else
        text_add(text, limits[why.limit].advice);
    if (why.limit == LIMIT_WORK && rounder(why))
        text_printf(text, ", or %s", rounder(why));
}

void unproven_write(struct text *text, struct unproven why) {
    text_printf(text, "not proven%s", unproven_limit(why));
    unproven_write_advice(text, why);
}
