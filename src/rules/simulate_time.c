/* Until a buff ends, every tick and auto is worth the same as the one before. So they are counted
 * by division, and the moment of a kill is found by bisection: the cost does not follow their
 * number. */
#include "rules/simulate_time.h"

/* value * factor, rounded half up. An overflow stays one. */
static decimal multiplied(decimal value, decimal factor) {
    if (value == WIDE_MAX && factor != 0)
        return WIDE_MAX;
    wide whole = wide_div(value, DECIMAL_ONE);
    wide part = (value - whole * DECIMAL_ONE) * factor;
    return wide_add(wide_mul(whole, factor), wide_div(part + DECIMAL_ONE / 2, DECIMAL_ONE));
}

decimal simulate_defence(const struct scenario *scenario, decimal damage, int target) {
    const struct target *defence = &scenario->targets[target];
    decimal hit = damage == WIDE_MAX ? damage : damage - defence->armor;
    if (hit < scenario->chip)
        hit = scenario->chip < damage ? scenario->chip : damage;
    return defence->resist == 0 ? hit : multiplied(hit, DECIMAL_ONE - defence->resist);
}

decimal simulation_hit(const struct simulation *fight, int source, decimal damage, decimal time) {
    const struct scenario *scenario = fight->scenario;
    for (int i = 0; i < scenario->player.skill_count && damage > 0; i++) {
        const struct extras *extras = &scenario->player.extras[i];
        if (time <= fight->skills[i].buff_end &&
            (!extras->effect.boosts || extras->effect.boosts[source]))
            damage = multiplied(damage, DECIMAL_ONE + extras->effect.buff);
    }
    return simulate_defence(scenario, damage, 0);
}

void simulation_credit(struct simulation *fight, decimal amount) {
    if (fight->scenario->player.mana != NO_LIMIT)
        fight->pool = wide_min(wide_add(fight->pool, amount), fight->scenario->player.mana);
}

void *simulation_make_room(struct arena *arena, void *items, int count, size_t size) {
    if ((count & (count - 1)) != 0)
        return items;
    void *larger = arena_take(arena, count ? 2 * (size_t)count : 1, size);
    return count ? memcpy(larger, items, (size_t)count * size) : larger;
}

void simulation_note_level(struct simulation *fight) {
    struct trace *trace = fight->trace;
    if (!trace)
        return;
    int count = trace->level_count;
    if (count > 0 && trace->levels[count - 1].dealt == fight->dealt &&
        trace->levels[count - 1].pool == fight->pool)
        return;
    trace->levels = simulation_make_room(fight->arena, trace->levels, count, sizeof *trace->levels);
    trace->levels[trace->level_count++] =
        (struct trace_level){fight->now, fight->dealt, fight->pool};
}

/* How many multiples of `period` lie after `from`, up to and including `to`. */
static wide beats(decimal from, decimal to, decimal period) {
    return to <= from ? 0 : wide_div(to, period) - wide_div(from, period);
}

static decimal next_beat(decimal after, decimal period) {
    return (wide_div(after, period) + 1) * period;
}

static wide ticks_until(const struct simulation *fight, int skill, decimal end) {
    const struct simulated_skill *state = &fight->skills[skill];
    return beats(fight->now - state->dot_start, wide_min(end, state->dot_end) - state->dot_start,
                 fight->scenario->player.extras[skill].effect.tick);
}

/* What the auto deals until the next buff ends. */
static decimal auto_worth(const struct simulation *fight) {
    const struct scenario *scenario = fight->scenario;
    return simulation_hit(fight, scenario->player.skill_count, scenario->player.auto_damage,
                          fight->now + 1);
}

/* The total dealt by `end`, which must not be after the next buff ends. */
static decimal dealt_by(const struct simulation *fight, decimal end) {
    const struct scenario *scenario = fight->scenario;
    decimal autos = wide_mul(auto_worth(fight), beats(fight->now, end, scenario->player.swing));
    decimal total = wide_add(fight->dealt, autos);
    for (int i = 0; i < scenario->player.skill_count; i++)
        total = wide_add(total, wide_mul(fight->skills[i].dot_worth, ticks_until(fight, i, end)));
    return total;
}

/* Moves to such an `end`. */
static void move_to(struct simulation *fight, decimal end) {
    const struct scenario *scenario = fight->scenario;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        wide ticks = ticks_until(fight, i, end);
        decimal damage = wide_mul(fight->skills[i].dot_worth, ticks);
        fight->sources[i].ticks += ticks;
        fight->sources[i].over_time = wide_add(fight->sources[i].over_time, damage);
        fight->dealt = wide_add(fight->dealt, damage);
        if (fight->trace && ticks > 0) {
            struct trace_span *span = &fight->trace->spans[fight->skills[i].dot_span];
            span->damage = wide_add(span->damage, damage);
        }
    }
    struct trace_source *autos = &fight->sources[scenario->player.skill_count];
    wide swings =
        scenario->player.auto_damage > 0 ? beats(fight->now, end, scenario->player.swing) : 0;
    decimal damage = wide_mul(auto_worth(fight), swings);
    autos->casts += swings;
    autos->direct = wide_add(autos->direct, damage);
    fight->dealt = wide_add(fight->dealt, damage);
    simulation_credit(fight, wide_mul(scenario->player.regen,
                                      beats(fight->now, end, scenario->player.regen_tick)));
    fight->now = end;
    simulation_note_level(fight);
}

/* The next moment at which a total may change, or NO_LIMIT. */
static decimal next_change(const struct simulation *fight) {
    const struct scenario *scenario = fight->scenario;
    decimal next =
        scenario->player.auto_damage > 0 ? next_beat(fight->now, scenario->player.swing) : NO_LIMIT;
    if (scenario->player.regen > 0 && scenario->player.mana != NO_LIMIT &&
        fight->pool < scenario->player.mana)
        next = wide_min(next, next_beat(fight->now, scenario->player.regen_tick));
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct simulated_skill *state = &fight->skills[i];
        if (fight->now < state->dot_end)
            next = wide_min(next,
                            state->dot_start + next_beat(fight->now - state->dot_start,
                                                         scenario->player.extras[i].effect.tick));
    }
    return next;
}

/* Lets time pass until `end`, or until `total` has been dealt. */
static void run(struct simulation *fight, decimal end, decimal total) {
    while (fight->now < end && fight->dealt < total) {
        decimal stop = end;
        for (int i = 0; i < fight->scenario->player.skill_count; i++)
            if (fight->skills[i].buff_end > fight->now)
                stop = wide_min(stop, fight->skills[i].buff_end);
        if (total != NO_LIMIT && dealt_by(fight, stop) >= total) {
            for (decimal early = fight->now; stop - early > 1;) {
                decimal middle = early + (stop - early) / 2;
                *(dealt_by(fight, middle) >= total ? &stop : &early) = middle;
            }
        }
        decimal stride = (stop - fight->now) / TRACE_LEVELS_PER_STEP;
        while (fight->trace && fight->trace->level_count < TRACE_LEVELS_MAX && fight->now < stop)
            move_to(fight, wide_min(stop, wide_max(next_change(fight), fight->now + stride)));
        move_to(fight, stop);
    }
}

void simulation_run_until(struct simulation *fight, decimal end) {
    run(fight, end, fight->scenario->targets[0].hp);
}

bool simulation_run_until_dealt(struct simulation *fight, decimal total) {
    decimal quiet = fight->now;
    for (int i = 0; i < fight->scenario->player.skill_count; i++)
        quiet = wide_max(quiet, wide_max(fight->skills[i].buff_end, fight->skills[i].dot_end));
    run(fight, quiet, total);
    if (fight->dealt < total && auto_worth(fight) == 0)
        return false;
    run(fight, wide_max(quiet, FIGHT_TIME_MAX) + 1, total);
    return true;
}
