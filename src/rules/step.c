#include "rules/step.h"

/* ---- Hits ---- */

/* Damage on its way to the fight's unit. It starts in millionths, and a product keeps all its
 * places while that unit has room for them, which spares a 128-bit division. */
struct amount {
    wide value;
    int64_t scale; /* so far */
};

wide rounded_product(wide value, decimal factor) {
    if (value == WIDE_MAX && factor != 0)
        return WIDE_MAX;
    wide whole = wide_div(value, DECIMAL_ONE);
    wide part = (value - whole * DECIMAL_ONE) * factor;
    return wide_add(wide_mul(whole, factor), wide_div(part + DECIMAL_ONE / 2, DECIMAL_ONE));
}

static inline void multiply(struct amount *amount, decimal factor, wide scale) {
    if (amount->scale < scale) {
        amount->value = wide_mul(amount->value, factor);
        amount->scale *= (int64_t)DECIMAL_ONE;
    } else if (factor != DECIMAL_ONE) {
        amount->value = rounded_product(amount->value, factor);
    }
}

/* Armor, which leaves at least `chip`, and then resistance. */
static inline wide defend(struct amount amount, const struct target *target, decimal chip,
                          wide scale) {
    if (amount.value != WIDE_MAX && target->armor != 0)
        amount.value = wide_max(amount.value - target->armor * amount.scale,
                                wide_min(chip * amount.scale, amount.value));
    multiply(&amount, DECIMAL_ONE - target->resist, scale);
    return amount.value;
}

decimal damage_after_defence(const struct scenario *scenario, decimal damage, int target) {
    return defend((struct amount){damage, SCALE_ROUNDED}, &scenario->targets[target],
                  scenario->chip, SCALE_ROUNDED);
}

/* One blow, before buffs and defence. */
struct strike {
    int source; /* a skill, or the auto after them */
    decimal damage;
    decimal crit_factor;
    decimal time; /* when it lands */
};

/* The one formula for a hit: buffs in the order of their skills, the crit, and then defence. The
 * last two always count as products, so the result is at `scale`. `caster` is NULL for no buffs. */
static inline wide hit_of(const struct scenario *scenario, wide scale,
                          const struct fighter_state *caster, struct strike strike) {
    struct amount amount = {strike.damage, SCALE_ROUNDED};
    for (int i = 0; caster && i < caster->effect_count; i++) {
        const struct effect *effect = running_parts(caster, &caster->effects[i]);
        if (effect->buff != 0 && strike.time <= caster->effects[i].end &&
            (!effect->boosts || effect->boosts[strike.source]))
            multiply(&amount, DECIMAL_ONE + effect->buff, scale);
    }
    multiply(&amount, strike.crit_factor, scale);
    return defend(amount, &scenario->targets[0], scenario->chip, scale);
}

static inline struct strike strike_of(const struct fighter *fighter, int skill,
                                      struct cast_outcome outcome, decimal time) {
    return (struct strike){.source = skill,
                           .damage = fighter->skills[skill].hits[0] + outcome.roll * DECIMAL_ONE,
                           .crit_factor = outcome.is_critical ? fighter->extras[skill].crit_damage
                                                              : DECIMAL_ONE,
                           .time = time};
}

wide exact_hit(const struct scenario *scenario, int skill, struct cast_outcome outcome) {
    if (outcome.misses)
        return 0;
    return hit_of(scenario, SCALE_EXACT, NULL, strike_of(&scenario->player, skill, outcome, 0));
}

/* Ticks and autos neither roll nor crit. */
static wide passive_hit(const struct fight *fight, int source, decimal damage, decimal time) {
    return hit_of(fight->scenario, fight->scale, &fight->player,
                  (struct strike){source, damage, DECIMAL_ONE, time});
}

/* ---- The state ---- */

static void trace_totals(const struct fight *fight) {
    if (fight->trace)
        trace_add_level(fight->trace,
                        (struct trace_level){fight->now, fight->player.dealt, fight->player.pool});
}

static decimal starting_pool(const struct fighter *fighter) {
    return fighter->mana == NO_LIMIT ? 0 : wide_min(fighter->start_mana, fighter->mana);
}

void caster_credit(struct fighter_state *state, decimal amount) {
    if (state->fighter->mana != NO_LIMIT)
        state->pool = wide_min(wide_add(state->pool, amount), state->fighter->mana);
}

struct fighter_state caster_new(struct arena *arena, const struct fighter *fighter) {
    return (struct fighter_state){
        .fighter = fighter,
        .has_gcd = fighter_has_gcd(fighter),
        .skills = ARENA_NEW(arena, struct skill_state, fighter->skill_count),
        .effects = ARENA_NEW(arena, struct running_effect, fighter->skill_count)};
}

void caster_restart(struct fighter_state *state) {
    state->latest = NO_SKILL;
    state->pool = starting_pool(state->fighter);
    state->gcd_end = 0;
    state->dealt = 0;
    state->effect_count = 0;
    for (int i = 0; i < state->fighter->skill_count; i++)
        state->skills[i] = (struct skill_state){0};
}

struct fight fight_new(struct arena *arena, const struct scenario *scenario, wide scale,
                       struct trace *trace) {
    struct fight fight = {.scenario = scenario,
                          .scale = scale,
                          .target_hp = wide_mul(scenario->targets[0].hp, scale),
                          .player = caster_new(arena, &scenario->player),
                          .trace = trace};
    fight_restart(&fight);
    return fight;
}

void fight_restart(struct fight *fight) {
    fight->now = 0;
    caster_restart(&fight->player);
    trace_totals(fight);
}

void fight_save(const struct fight *fight, wide *snapshot) {
    const struct fighter_state *player = &fight->player;
    const struct fighter *fighter = player->fighter;
    bool pays = fighter->mana != NO_LIMIT;
    snapshot[SNAPSHOT_TIME] = fight->scenario->time == NO_LIMIT ? 0 : fight->now;
    snapshot[SNAPSHOT_SPENT] = starting_pool(fighter) - player->pool;
    for (int i = 0; i < fighter->skill_count; i++) {
        wide *saved = snapshot + snapshot_skill(i);
        bool casts_matter = pays || fighter->skills[i].uses != NO_LIMIT;
        saved[SNAPSHOT_WAIT] = wide_max(0, player->skills[i].restocked - fight->now);
        saved[SNAPSHOT_CASTS] = casts_matter ? player->skills[i].casts : 0;
    }
}

void fight_load(struct fight *fight, const wide *snapshot) {
    struct fighter_state *player = &fight->player;
    fight->now = snapshot[SNAPSHOT_TIME];
    player->pool = starting_pool(player->fighter) - snapshot[SNAPSHOT_SPENT];
    for (int i = 0; i < player->fighter->skill_count; i++) {
        const wide *saved = snapshot + snapshot_skill(i);
        player->skills[i] = (struct skill_state){.restocked = fight->now + saved[SNAPSHOT_WAIT],
                                                 .casts = saved[SNAPSHOT_CASTS]};
    }
}

/* ---- A cast ---- */

static decimal cost_of(const struct fighter_state *state, int skill) {
    const struct skill *rules = &state->fighter->skills[skill];
    if (rules->step == 0)
        return rules->cost;
    return wide_min(wide_add(rules->cost, wide_mul(rules->step, state->skills[skill].casts)),
                    rules->max_cost);
}

decimal fight_cost(const struct fight *fight, int skill) {
    return cost_of(&fight->player, skill);
}

/* When the skill has a charge, and the global cooldown is over. */
static decimal timers_end(const struct fighter_state *state, int skill) {
    const struct extras *extras = &state->fighter->extras[skill];
    decimal end = state->skills[fighter_timer_of(state->fighter, skill)].restocked -
                  wide_mul(extras->charges - 1, state->fighter->skills[skill].cooldown);
    return extras->gcd > 0 ? wide_max(end, state->gcd_end) : end;
}

/* When the pool holds `cost`; NO_LIMIT if it never does. */
static decimal pool_reaches(const struct fighter_state *state, decimal now, decimal cost) {
    const struct fighter *fighter = state->fighter;
    if (fighter->mana == NO_LIMIT || state->pool >= cost)
        return now;
    if (cost > fighter->mana || fighter->regen == 0)
        return NO_LIMIT;
    wide credits =
        wide_div(now, fighter->regen_tick) + wide_div_up(cost - state->pool, fighter->regen);
    return wide_min(wide_mul(credits, fighter->regen_tick), DECIMAL_TOTAL_MAX);
}

/* The damage that leaves the target at most `share` of its HP. The HP is split so that no product
 * overflows. */
static wide damage_down_to(const struct fight *fight, decimal share) {
    if (share >= DECIMAL_ONE)
        return 0;
    wide hp = fight->target_hp;
    if (hp == NO_LIMIT)
        return NO_LIMIT;
    wide whole = wide_div(hp, DECIMAL_ONE);
    return hp - whole * share - wide_div((hp - whole * DECIMAL_ONE) * share, DECIMAL_ONE);
}

struct earliest caster_earliest(const struct fighter_state *state, int skill, decimal now) {
    int after = state->fighter->extras[skill].after;
    if (state->skills[skill].casts >= state->fighter->skills[skill].uses)
        return (struct earliest){.fault = FAULT_USES, .time = now};
    if (after != NO_SKILL && after != state->latest)
        return (struct earliest){.fault = FAULT_COMBO, .time = now};
    decimal ready = wide_max(now, timers_end(state, skill));
    decimal affordable = pool_reaches(state, now, cost_of(state, skill));
    if (affordable == NO_LIMIT)
        return (struct earliest){.fault = FAULT_UNAFFORDABLE, .time = ready};
    return (struct earliest){.time = wide_max(ready, affordable)};
}

struct earliest fight_earliest(const struct fight *fight, int skill) {
    struct earliest earliest = caster_earliest(&fight->player, skill, fight->now);
    if (earliest.fault != FAULT_NONE)
        return earliest;
    earliest.dealt = damage_down_to(fight, fight->player.fighter->extras[skill].below);
    if (earliest.dealt == NO_LIMIT)
        earliest.fault = FAULT_HP_TOO_HIGH;
    return earliest;
}

decimal caster_pay(struct fighter_state *state, int skill, decimal now) {
    const struct skill *rules = &state->fighter->skills[skill];
    const struct extras *extras = &state->fighter->extras[skill];
    decimal cost = cost_of(state, skill);
    struct skill_state *timer = &state->skills[fighter_timer_of(state->fighter, skill)];
    timer->restocked = wide_max(timer->restocked, now) + rules->cooldown;
    if (extras->gcd > 0)
        state->gcd_end = now + extras->gcd;
    if (extras->gcd > 0 || !state->has_gcd)
        state->latest = skill;
    if (rules->uses != NO_LIMIT || (rules->step > 0 && cost < rules->max_cost))
        state->skills[skill].casts++;
    caster_credit(state, -cost);
    return cost;
}

void fight_start(struct fight *fight, int skill) {
    decimal cost = caster_pay(&fight->player, skill, fight->now);
    if (fight->trace) {
        fight->trace->sources[skill].casts++;
        fight->trace->sources[skill].spent += cost;
        trace_totals(fight);
    }
}

void caster_keep_effect(struct fighter_state *caster, struct running_effect running) {
    int at = 0;
    while (at < caster->effect_count && caster->effects[at].skill < running.skill)
        at++;
    if (at == caster->effect_count || caster->effects[at].skill != running.skill) {
        for (int i = caster->effect_count++; i > at; i--)
            caster->effects[i] = caster->effects[i - 1];
    }
    caster->effects[at] = running;
}

/* The effect runs for as long as any part of it has something to do. A dot takes the buffs that ran
 * before this cast landed. */
__attribute__((noinline)) static void take_hold(struct fight *fight, int skill) {
    const struct effect *effect = &fight->player.fighter->extras[skill].effect;
    struct running_effect running = {.skill = skill, .start = fight->now};
    if (effect->dot > 0) {
        running.end = fight->now + wide_div(effect->duration, effect->tick) * effect->tick;
        running.tick_damage = passive_hit(fight, skill, effect->dot, fight->now);
        trace_add_span(fight->trace, (struct trace_span){skill, true, running.start, running.end});
    }
    if (effect->buff > 0) {
        running.end = fight->now + effect->duration;
        trace_add_span(fight->trace, (struct trace_span){skill, false, running.start, running.end});
    }
    caster_keep_effect(&fight->player, running);
}

void fight_land_hit(struct fight *fight, int skill, wide damage) {
    struct fighter_state *player = &fight->player;
    const struct extras *extras = &player->fighter->extras[skill];
    player->dealt = wide_add(player->dealt, damage);
    if (extras->gain != 0)
        caster_credit(player, extras->gain);
    if (extras->effect.dot > 0 || extras->effect.buff > 0)
        take_hold(fight, skill);
    if (fight->trace) {
        struct trace_source *source = &fight->trace->sources[skill];
        source->direct = wide_add(source->direct, damage);
        trace_totals(fight);
    }
}

wide fight_land(struct fight *fight, int skill, struct cast_outcome outcome) {
    if (outcome.misses)
        return 0;
    wide damage = hit_of(fight->scenario, fight->scale, &fight->player,
                         strike_of(fight->player.fighter, skill, outcome, fight->now));
    fight_land_hit(fight, skill, damage);
    return damage;
}

/* ---- Time ----
 *
 * Until a buff ends, every tick and auto is worth the same as the one before. So they are counted
 * by division, and the moment of a kill is found by bisection: the cost does not follow their
 * number. */

/* How many multiples of `period` lie after `from`, up to and including `to`. */
static wide beats(decimal from, decimal to, decimal period) {
    return to <= from ? 0 : wide_div(to, period) - wide_div(from, period);
}

static decimal next_beat(decimal after, decimal period) {
    return (wide_div(after, period) + 1) * period;
}

static wide ticks_until(const struct fight *fight, const struct running_effect *running,
                        decimal end) {
    const struct effect *effect = running_parts(&fight->player, running);
    if (effect->dot == 0)
        return 0;
    return beats(fight->now - running->start, wide_min(end, running->end) - running->start,
                 effect->tick);
}

static wide swings_until(const struct fight *fight, decimal end) {
    const struct fighter *fighter = fight->player.fighter;
    return fighter->auto_damage > 0 ? beats(fight->now, end, fighter->swing) : 0;
}

/* What `swings` autos deal, until the next buff ends. */
static wide auto_damage(const struct fight *fight, wide swings) {
    const struct fighter *fighter = fight->player.fighter;
    if (swings == 0)
        return 0;
    return wide_mul(passive_hit(fight, fighter->skill_count, fighter->auto_damage, fight->now + 1),
                    swings);
}

/* The total dealt by `end`, which must not be after the next buff ends. */
static wide dealt_by(const struct fight *fight, decimal end) {
    const struct fighter_state *player = &fight->player;
    wide total = wide_add(player->dealt, auto_damage(fight, swings_until(fight, end)));
    for (int i = 0; i < player->effect_count; i++) {
        const struct running_effect *running = &player->effects[i];
        total = wide_add(total, wide_mul(running->tick_damage, ticks_until(fight, running, end)));
    }
    return total;
}

static void land_ticks(struct fight *fight, const struct running_effect *running, decimal end) {
    wide ticks = ticks_until(fight, running, end);
    wide damage = wide_mul(running->tick_damage, ticks);
    fight->player.dealt = wide_add(fight->player.dealt, damage);
    if (fight->trace) {
        struct trace_source *source = &fight->trace->sources[running->skill];
        source->ticks += ticks;
        source->over_time = wide_add(source->over_time, damage);
    }
}

static void land_autos(struct fight *fight, decimal end) {
    wide swings = swings_until(fight, end);
    wide damage = auto_damage(fight, swings);
    fight->player.dealt = wide_add(fight->player.dealt, damage);
    if (fight->trace) {
        struct trace_source *source = &fight->trace->sources[fight->player.fighter->skill_count];
        source->casts += swings;
        source->direct = wide_add(source->direct, damage);
    }
}

void caster_drop_effects(struct fighter_state *caster, decimal now) {
    int kept = 0;
    for (int i = 0; i < caster->effect_count; i++)
        if (caster->effects[i].end >= now)
            caster->effects[kept++] = caster->effects[i];
    caster->effect_count = kept;
}

void caster_regenerate(struct fighter_state *state, decimal from, decimal to) {
    const struct fighter *fighter = state->fighter;
    if (fighter->regen > 0)
        caster_credit(state, wide_mul(fighter->regen, beats(from, to, fighter->regen_tick)));
}

/* Moves to an `end` that is not after the next buff ends. */
static void move_to(struct fight *fight, decimal end) {
    struct fighter_state *player = &fight->player;
    caster_regenerate(player, fight->now, end);
    for (int i = 0; i < player->effect_count; i++)
        land_ticks(fight, &player->effects[i], end);
    land_autos(fight, end);
    fight->now = end;
    caster_drop_effects(player, end);
    trace_totals(fight);
}

/* The next moment at which a total may change, or NO_LIMIT. */
static decimal next_change(const struct fight *fight) {
    const struct fighter_state *player = &fight->player;
    const struct fighter *fighter = player->fighter;
    decimal next = fighter->auto_damage > 0 ? next_beat(fight->now, fighter->swing) : NO_LIMIT;
    if (fighter->regen > 0 && fighter->mana != NO_LIMIT && player->pool < fighter->mana)
        next = wide_min(next, next_beat(fight->now, fighter->regen_tick));
    for (int i = 0; i < player->effect_count; i++) {
        const struct running_effect *running = &player->effects[i];
        const struct effect *effect = running_parts(player, running);
        if (effect->dot == 0)
            continue;
        decimal tick = running->start + next_beat(fight->now - running->start, effect->tick);
        if (tick <= running->end)
            next = wide_min(next, tick);
    }
    return next;
}

/* The first end of a buff after now, or NO_LIMIT. */
static decimal next_buff_end(const struct fight *fight) {
    const struct fighter_state *player = &fight->player;
    decimal next = NO_LIMIT;
    for (int i = 0; i < player->effect_count; i++)
        if (player->effects[i].end > fight->now &&
            running_parts(player, &player->effects[i])->buff != 0)
            next = wide_min(next, player->effects[i].end);
    return next;
}

/* The first moment at which `total` has been dealt, given that it has by `late`. */
static decimal moment_of(const struct fight *fight, wide total, decimal late) {
    for (decimal early = fight->now; late - early > 1;) {
        decimal middle = early + (late - early) / 2;
        if (dealt_by(fight, middle) >= total)
            late = middle;
        else
            early = middle;
    }
    return late;
}

/* Lets time pass until `end`, or until `total` has been dealt. It is kept out of line, as is
 * take_hold, so that fight_cast stays small. */
__attribute__((noinline)) static void run(struct fight *fight, decimal end, wide total) {
    while (fight->now < end && fight->player.dealt < total) {
        decimal stop = wide_min(end, next_buff_end(fight));
        if (total != NO_LIMIT && dealt_by(fight, stop) >= total)
            stop = moment_of(fight, total, stop);
        decimal stride = (stop - fight->now) / TRACE_LEVELS_PER_STEP;
        while (trace_wants_levels(fight->trace) && fight->now < stop)
            move_to(fight, wide_min(stop, wide_max(next_change(fight), fight->now + stride)));
        move_to(fight, stop);
    }
}

/* Whether move_to would change nothing but the clock. */
static bool is_still(const struct fighter_state *state) {
    return state->effect_count == 0 && state->fighter->auto_damage == 0 &&
           state->fighter->regen == 0;
}

void fight_advance(struct fight *fight, decimal end) {
    if (!is_still(&fight->player))
        run(fight, end, fight->target_hp);
    else if (end > fight->now && fight->player.dealt < fight->target_hp)
        fight->now = end;
}

bool fight_advance_until_dealt(struct fight *fight, wide total) {
    decimal quiet = fight->now;
    for (int i = 0; i < fight->player.effect_count; i++)
        quiet = wide_max(quiet, fight->player.effects[i].end);
    run(fight, quiet, total);
    if (fight->player.dealt < total && auto_damage(fight, 1) == 0)
        return false;
    run(fight, wide_max(quiet, FIGHT_TIME_MAX) + 1, total);
    return true;
}

/* Seeded fights make millions of casts, so the parts are compiled into one function. */
__attribute__((flatten)) wide fight_cast(struct fight *fight, int skill, decimal end,
                                         struct cast_outcome outcome) {
    fight_advance(fight, end - fight->player.fighter->skills[skill].cast);
    fight_start(fight, skill);
    fight_advance(fight, end);
    return fight_land(fight, skill, outcome);
}
