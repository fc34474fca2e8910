#include "rules/duel/bout.h"

#include "rules/duel/amounts.h"

/* A lull is a run of steps in which neither HP reaches a new low. It may last LULL_STEPS, plus
 * LULL_TRIES times the mean wait for the rarest event, plus twice the longest wait for a skill or
 * a pool. */
enum { LULL_STEPS = 2000, LULL_TRIES = 100 };

static struct fighter_state *state_of(struct bout *bout, enum side side) {
    return side == SIDE_PLAYER ? &bout->fight.player : &bout->fight.enemy;
}

static void finish(struct bout *bout, enum ending ending) {
    bout->is_over = true;
    bout->ending = ending;
}

/* False if the fight is over, or is now cut short. */
static bool take_step(struct bout *bout) {
    if (bout->is_over)
        return false;
    if (++bout->steps > bout->step_limit || bout->steps - bout->progress_step > bout->patience)
        finish(bout, ENDING_CUT_SHORT);
    return !bout->is_over;
}

/* ---- Draws ---- */

/* From 0 to count - 1, by SplitMix64. */
static wide draw(struct bout *bout, wide count) {
    bout->has_drawn = true;
    uint64_t bits = bout->seed += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    bits ^= bits >> 31;
    return (count >> 64) * bits + (wide)((uwide)(uint64_t)count * bits >> 64);
}

static bool happens(struct bout *bout, wide chance) {
    return chance >= CHANCE_ONE || (chance > 0 && draw(bout, CHANCE_ONE) < chance);
}

static decimal roll(struct bout *bout, decimal least, const struct dice *dice) {
    for (int die = 0; die < dice->count; die++)
        least += draw(bout, dice->sides[die]) * DECIMAL_ONE;
    return least;
}

/* ---- HP ---- */

static decimal hp_left(const struct bout *bout, enum side side) {
    if (bout->full_hp[side] == NO_LIMIT)
        return NO_LIMIT;
    return wide_div_up(bout->full_hp[side] - fight_side(&bout->fight, other_side(side))->dealt,
                       SCALE_EXACT);
}

static bool is_down_to(const struct bout *bout, enum side side, decimal share) {
    if (share >= DECIMAL_ONE)
        return true;
    return bout->full_hp[side] != NO_LIMIT &&
           bout->full_hp[side] - fight_side(&bout->fight, other_side(side))->dealt <=
               scenario_body(bout->fight.scenario, side)->hp * share * (SCALE_EXACT / DECIMAL_ONE);
}

/* `side` takes `amount` from the other, and returns it. */
static wide deal(struct bout *bout, enum side side, wide amount) {
    struct fighter_state *state = state_of(bout, side);
    wide full = bout->full_hp[other_side(side)];
    if (full == NO_LIMIT)
        return amount;
    state->dealt = wide_min(wide_add(state->dealt, amount), full);
    if (state->dealt > bout->most_dealt[side]) {
        bout->most_dealt[side] = state->dealt;
        bout->progress_step = bout->steps;
    }
    if (state->dealt == full)
        finish(bout, side == SIDE_PLAYER ? ENDING_WIN : ENDING_DEATH);
    return amount;
}

/* Returns what is really regained. */
static wide regain(struct bout *bout, enum side side, decimal amount) {
    struct fighter_state *other = state_of(bout, other_side(side));
    wide regained = wide_min(wide_mul(amount, SCALE_EXACT), other->dealt);
    other->dealt -= regained;
    return regained;
}

/* ---- The log ---- */

/* What an action came to, at SCALE_EXACT. */
struct upshot {
    wide damage, healed;
    int hits, crits;
    bool took_hold;
};

static void record(struct bout *bout, enum bout_event_type type, enum side side, int skill,
                   const struct upshot *upshot) {
    if (!bout->log)
        return;
    int number = bout->log->event_count++;
    if (!bout->log->events)
        return;
    const struct fighter_state *state = state_of(bout, side);
    decimal now = bout->fight.now;
    struct bout_event *event = &bout->log->events[number];
    *event = (struct bout_event){.type = type,
                                 .side = side,
                                 .skill = skill,
                                 .start = now,
                                 .time = now,
                                 .damage = upshot->damage / SCALE_EXACT,
                                 .healed = upshot->healed / SCALE_EXACT,
                                 .hits = upshot->hits,
                                 .crits = upshot->crits,
                                 .took_hold = upshot->took_hold,
                                 .hp = {hp_left(bout, SIDE_PLAYER), hp_left(bout, SIDE_ENEMY)},
                                 .pool = state->pool};
    if (side == SIDE_PLAYER && (type == EVENT_CAST || type == EVENT_LOST_CAST))
        event->start -= state->fighter->skills[skill].cast;
    if (upshot->took_hold)
        event->effect_end = wide_add(now, state->fighter->extras[skill].effect.duration);
}

static void note_idleness(struct bout *bout) {
    const struct fighter_state *player = &bout->fight.player;
    bout->idle_since = bout->fight.now;
    for (int i = 0; bout->log && i < player->fighter->skill_count; i++)
        bout->ready[i] = caster_earliest(player, i, bout->fight.now).time;
}

static void add_to_plan(struct bout *bout, int skill) {
    if (bout->fight.now > bout->ready[skill])
        plan_add_wait(bout->arena, &bout->log->plan, (int64_t)(bout->fight.now - bout->idle_since));
    plan_add_cast(bout->arena, &bout->log->plan, skill, 1);
}

/* ---- A cast ---- */

bool bout_allows(const struct bout *bout, enum side side, int skill) {
    const struct fighter_state *state = fight_side(&bout->fight, side);
    const struct extras *extras = &state->fighter->extras[skill];
    struct earliest earliest = caster_earliest(state, skill, bout->fight.now);
    return earliest.fault == FAULT_NONE && earliest.time == bout->fight.now &&
           is_down_to(bout, other_side(side), extras->below) &&
           is_down_to(bout, side, extras->own_below);
}

static bool loses_action(struct bout *bout, enum side side) {
    const struct fighter_state *other = state_of(bout, other_side(side));
    for (int i = 0; i < other->effect_count; i++)
        if (happens(bout, wide_mul(running_parts(other, &other->effects[i])->stun,
                                   other->effects[i].stacks)))
            return true;
    return false;
}

static void strike(struct bout *bout, enum side side, int skill, struct upshot *upshot) {
    const struct fight *fight = &bout->fight;
    const struct fighter *fighter = fight_side(fight, side)->fighter;
    const struct extras *extras = &fighter->extras[skill];
    decimal least = fighter->skills[skill].hits[0];
    if (!happens(bout, extras->accuracy))
        return;
    upshot->hits++;
    if (least == 0 && extras->dice.count == 0)
        return;
    decimal damage = amount_with_bonuses(fight, side, roll(bout, least, &extras->dice));
    wide amount = amount_buffed(fight, side, skill, damage);
    if (extras->crit_damage > DECIMAL_ONE && happens(bout, extras->crit)) {
        upshot->crits++;
        amount = rounded_product(amount, extras->crit_damage);
    }
    upshot->damage =
        wide_add(upshot->damage, deal(bout, side, amount_taken(fight, other_side(side), amount)));
}

static void take_hold(struct bout *bout, enum side side, int skill) {
    struct fighter_state *state = state_of(bout, side);
    const struct effect *effect = &state->fighter->extras[skill].effect;
    struct running_effect running = {.skill = fighter_effect_of(state->fighter, skill),
                                     .start = bout->fight.now,
                                     .end = wide_add(bout->fight.now, effect->duration),
                                     .stacks = 1};
    if (effect->dot > 0)
        running.tick_damage = amount_buffed(&bout->fight, side, skill, effect->dot);
    for (int i = 0; i < state->effect_count; i++)
        if (state->effects[i].skill == running.skill)
            running.stacks = wide_min(state->effects[i].stacks + 1, effect->stacks);
    caster_keep_effect(state, running);
}

/* The strikes, the heal, the gain and last the effect. */
static void land(struct bout *bout, enum side side, int skill) {
    struct fighter_state *state = state_of(bout, side);
    const struct extras *extras = &state->fighter->extras[skill];
    struct upshot upshot = {0};
    strike(bout, side, skill, &upshot);
    for (wide done = 1; done < extras->strikes && take_step(bout); done++)
        strike(bout, side, skill, &upshot);
    if (!bout->is_over) {
        upshot.healed = regain(bout, side, roll(bout, extras->heal.least, &extras->heal.dice));
        if (extras->gain != 0)
            caster_credit(state, extras->gain);
        upshot.took_hold = upshot.hits > 0 && effect_has_part(&extras->effect) &&
                           happens(bout, extras->effect.chance);
    }
    if (upshot.took_hold)
        take_hold(bout, side, skill);
    record(bout, EVENT_CAST, side, skill, &upshot);
}

/* ---- The player ---- */

static void end_cast(struct bout *bout) {
    if (loses_action(bout, SIDE_PLAYER))
        record(bout, EVENT_LOST_CAST, SIDE_PLAYER, bout->casting, &(struct upshot){0});
    else
        land(bout, SIDE_PLAYER, bout->casting);
    bout->casting = NO_SKILL;
    note_idleness(bout);
}

/* False, with the fight over, if the cast is illegal. */
static bool start_cast(struct bout *bout, int skill, enum moment moment) {
    struct fighter_state *player = &bout->fight.player;
    if (skill < 0 || skill >= player->fighter->skill_count ||
        (player->fighter->skills[skill].cast == 0) != (moment == BEFORE_ENEMY) ||
        !bout_allows(bout, SIDE_PLAYER, skill)) {
        finish(bout, ENDING_ILLEGAL);
        return false;
    }
    if (bout->log)
        add_to_plan(bout, skill);
    caster_pay(player, skill, bout->fight.now);
    bout->casts[SIDE_PLAYER][skill]++;
    bout->casting = skill;
    bout->wake = bout->fight.now + player->fighter->skills[skill].cast;
    return true;
}

static void cast_instants(struct bout *bout, const struct strategy *strategy) {
    while (!bout->is_over) {
        int skill = strategy->choose(strategy, &bout->fight, BEFORE_ENEMY).skill;
        if (skill == MOVE_PASSES || !take_step(bout) || !start_cast(bout, skill, BEFORE_ENEMY))
            return;
        end_cast(bout);
    }
}

static void cast_or_wait(struct bout *bout, const struct strategy *strategy) {
    struct move move = strategy->choose(strategy, &bout->fight, AFTER_ENEMY);
    if (move.skill != MOVE_PASSES)
        start_cast(bout, move.skill, AFTER_ENEMY);
    else if (move.until == NO_LIMIT ||
             (move.until > bout->fight.now && move.until % bout->grid == 0))
        bout->wake = move.until;
    else
        finish(bout, ENDING_ILLEGAL);
}

static void land_auto(struct bout *bout) {
    const struct fight *fight = &bout->fight;
    const struct fighter *player = fight->player.fighter;
    wide amount = amount_buffed(fight, SIDE_PLAYER, player->skill_count, player->auto_damage);
    struct upshot upshot = {
        .damage = deal(bout, SIDE_PLAYER, amount_taken(fight, SIDE_ENEMY, amount)), .hits = 1};
    bout->next_auto += player->swing;
    record(bout, EVENT_AUTO, SIDE_PLAYER, NO_SKILL, &upshot);
}

/* ---- The enemy ---- */

/* Draws by weight among the usable skills of the highest priority; NO_SKILL if there is none. */
static int follow_script(struct bout *bout) {
    const struct fighter *enemy = bout->fight.enemy.fighter;
    int *candidates = bout->candidates;
    int count = 0;
    decimal weights = 0;
    for (int skill = 0; skill < enemy->skill_count; skill++) {
        const struct extras *extras = &enemy->extras[skill];
        decimal lead = count == 0 ? 0 : extras->priority - enemy->extras[candidates[0]].priority;
        if (extras->weight == 0 || lead < 0 || !bout_allows(bout, SIDE_ENEMY, skill))
            continue;
        if (lead > 0) {
            count = 0;
            weights = 0;
        }
        candidates[count++] = skill;
        weights += extras->weight;
    }
    if (count <= 1)
        return count == 0 ? NO_SKILL : candidates[0];
    for (decimal lot = draw(bout, weights); lot >= enemy->extras[*candidates].weight; candidates++)
        lot -= enemy->extras[*candidates].weight;
    return *candidates;
}

static void enemy_acts(struct bout *bout) {
    bout->next_action += bout->fight.scenario->opposition->swing;
    int skill = follow_script(bout);
    if (skill == NO_SKILL)
        return;
    if (loses_action(bout, SIDE_ENEMY)) {
        record(bout, EVENT_LOST_CAST, SIDE_ENEMY, NO_SKILL, &(struct upshot){0});
        return;
    }
    caster_pay(&bout->fight.enemy, skill, bout->fight.now);
    bout->casts[SIDE_ENEMY][skill]++;
    land(bout, SIDE_ENEMY, skill);
}

/* ---- Time ---- */

/* The effect's first tick after `after`, or NO_LIMIT. */
static decimal tick_after(const struct effect *parts, const struct running_effect *running,
                          decimal after) {
    if (!effect_ticks(parts))
        return NO_LIMIT;
    wide ticks = wide_div(wide_max(0, after - running->start), parts->tick) + 1;
    decimal time = running->start + ticks * parts->tick;
    return time <= running->end ? time : NO_LIMIT;
}

static void tick_effects(struct bout *bout, enum side side) {
    const struct fight *fight = &bout->fight;
    const struct fighter_state *state = fight_side(fight, side);
    for (int i = 0; i < state->effect_count && !bout->is_over; i++) {
        const struct running_effect *running = &state->effects[i];
        const struct effect *parts = running_parts(state, running);
        if (tick_after(parts, running, fight->now - 1) != fight->now)
            continue;
        wide dot =
            amount_taken(fight, other_side(side), wide_mul(running->tick_damage, running->stacks));
        wide poison = wide_mul(parts->poison * SCALE_EXACT, running->stacks);
        struct upshot upshot = {.damage = deal(bout, side, wide_add(dot, poison))};
        if (!bout->is_over)
            upshot.healed = regain(bout, side, wide_mul(parts->hot, running->stacks));
        record(bout, EVENT_TICK, side, running->skill, &upshot);
    }
}

decimal bout_next_happening(const struct bout *bout) {
    decimal next = wide_min(bout->next_action, bout->next_auto);
    for (enum side side = SIDE_PLAYER; side <= SIDE_ENEMY; side++) {
        const struct fighter_state *state = fight_side(&bout->fight, side);
        for (int i = 0; i < state->effect_count; i++)
            next = wide_min(next, tick_after(running_parts(state, &state->effects[i]),
                                             &state->effects[i], bout->fight.now));
    }
    return next;
}

static void go_to_next_instant(struct bout *bout) {
    struct fight *fight = &bout->fight;
    decimal next = wide_min(bout->wake, bout_next_happening(bout));
    if (next > fight->scenario->time) {
        fight->now = fight->scenario->time;
        finish(bout, ENDING_LATE);
    } else if (next > FIGHT_TIME_MAX) {
        finish(bout, next == NO_LIMIT ? ENDING_STALEMATE : ENDING_CUT_SHORT);
    } else {
        for (enum side side = SIDE_PLAYER; side <= SIDE_ENEMY; side++) {
            caster_regenerate(state_of(bout, side), fight->now, next);
            caster_drop_effects(state_of(bout, side), next);
        }
        fight->now = next;
    }
}

static void play_instant(struct bout *bout, const struct strategy *strategy) {
    struct fight *fight = &bout->fight;
    bool is_free = bout->wake == fight->now;
    tick_effects(bout, SIDE_PLAYER);
    if (!bout->is_over && bout->next_auto == fight->now)
        land_auto(bout);
    if (!bout->is_over && is_free && bout->casting != NO_SKILL)
        end_cast(bout);
    if (is_free && strategy->has_instants)
        cast_instants(bout, strategy);
    caster_drop_effects(&fight->player, fight->now + 1);
    tick_effects(bout, SIDE_ENEMY);
    if (!bout->is_over && bout->next_action == fight->now)
        enemy_acts(bout);
    caster_drop_effects(&fight->enemy, fight->now + 1);
    if (!bout->is_over && is_free)
        cast_or_wait(bout, strategy);
}

/* ---- A whole fight ---- */

static decimal refine_grid(decimal grid, const struct fighter *fighter, enum side side) {
    for (int i = 0; i < fighter->skill_count; i++) {
        const struct effect *effect = &fighter->extras[i].effect;
        grid = wide_gcd(grid, fighter->skills[i].cooldown);
        if (side == SIDE_PLAYER)
            grid = wide_gcd(wide_gcd(grid, fighter->skills[i].cast), fighter->extras[i].gcd);
        if (effect_has_part(effect) && effect->duration != NO_LIMIT)
            grid = wide_gcd(grid, effect->duration);
        if (effect_ticks(effect))
            grid = wide_gcd(grid, effect->tick);
    }
    if (fighter->mana != NO_LIMIT && fighter->regen > 0)
        grid = wide_gcd(grid, fighter->regen_tick);
    return fighter->auto_damage > 0 ? wide_gcd(grid, fighter->swing) : grid;
}

static decimal grid_of(const struct scenario *scenario) {
    const struct opposition *opposition = scenario->opposition;
    decimal grid = refine_grid(0, &scenario->player, SIDE_PLAYER);
    if (opposition->enemy.skill_count > 0)
        grid =
            refine_grid(wide_gcd(wide_gcd(grid, opposition->swing), opposition_start(opposition)),
                        &opposition->enemy, SIDE_ENEMY);
    return wide_max(1, grid);
}

static wide rarer(wide rarest, wide chance) {
    return chance > 0 ? wide_min(rarest, chance) : rarest;
}

static int patience_of(const struct scenario *scenario) {
    wide rarest = CHANCE_ONE;
    decimal longest = 0; /* wait for a skill or a pool */
    for (enum side side = SIDE_PLAYER; side <= SIDE_ENEMY; side++) {
        const struct fighter *fighter = scenario_fighter(scenario, side);
        if (fighter->mana != NO_LIMIT && fighter->regen > 0)
            longest = wide_max(
                longest, wide_mul(wide_div_up(fighter->mana, fighter->regen), fighter->regen_tick));
        for (int i = 0; i < fighter->skill_count; i++) {
            const struct extras *extras = &fighter->extras[i];
            longest = wide_max(longest, fighter->skills[i].cooldown + fighter->skills[i].cast);
            rarest = rarer(rarer(rarest, extras->accuracy), extras->crit);
            rarest = rarer(rarer(rarest, extras->effect.chance), CHANCE_ONE - extras->effect.stun);
        }
    }
    return (int)wide_min(BOUT_STEPS_MAX, wide_add(LULL_STEPS + LULL_TRIES * CHANCE_ONE / rarest,
                                                  wide_mul(2, longest / grid_of(scenario))));
}

struct bout bout_new(struct arena *arena, const struct scenario *scenario) {
    struct bout bout = {.fight = fight_new(arena, scenario, SCALE_EXACT, NULL),
                        .grid = grid_of(scenario),
                        .step_limit = BOUT_STEPS_MAX,
                        .patience = patience_of(scenario),
                        .arena = arena,
                        .ready = ARENA_NEW(arena, decimal, scenario->player.skill_count)};
    bout.candidates = ARENA_NEW(arena, int, scenario->opposition->enemy.skill_count);
    bout.fight.enemy = caster_new(arena, &scenario->opposition->enemy);
    for (enum side side = SIDE_PLAYER; side <= SIDE_ENEMY; side++) {
        bout.full_hp[side] = wide_mul(scenario_body(scenario, side)->hp, SCALE_EXACT);
        bout.casts[side] =
            ARENA_ZERO(arena, int64_t, scenario_fighter(scenario, side)->skill_count);
    }
    return bout;
}

static void restart(struct bout *bout, int number) {
    const struct scenario *scenario = bout->fight.scenario;
    const struct opposition *opposition = scenario->opposition;
    fight_restart(&bout->fight);
    caster_restart(&bout->fight.enemy);
    bout->seed = (uint64_t)number << 32;
    bout->has_drawn = bout->is_over = false;
    bout->steps = bout->progress_step = 0;
    bout->most_dealt[SIDE_PLAYER] = bout->most_dealt[SIDE_ENEMY] = 0;
    bout->casting = NO_SKILL;
    bout->wake = 0;
    bout->next_action = opposition->enemy.skill_count > 0 ? opposition_start(opposition) : NO_LIMIT;
    bout->next_auto = scenario->player.auto_damage > 0 ? scenario->player.swing : NO_LIMIT;
    note_idleness(bout);
    if (bout->full_hp[SIDE_ENEMY] == 0)
        finish(bout, ENDING_WIN);
}

struct bout_end bout_play(struct bout *bout, const struct strategy *strategy, int number) {
    restart(bout, number);
    while (take_step(bout)) {
        play_instant(bout, strategy);
        if (!bout->is_over)
            go_to_next_instant(bout);
    }
    return (struct bout_end){
        bout->ending, bout->fight.now, {hp_left(bout, SIDE_PLAYER), hp_left(bout, SIDE_ENEMY)}};
}
