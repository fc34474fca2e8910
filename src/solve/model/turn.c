#include "solve/model/turn.h"

#include <assert.h>

static enum side actor(const struct turn *turn) {
    return turn->acting == NONE ? SIDE_PLAYER : SIDE_ENEMY;
}

static int landing_skill(const struct turn *turn) {
    return turn->acting == NONE ? turn->casting : turn->acting;
}

static const struct extras *landing(const struct instance *instance, const struct turn *turn) {
    return skill_extras(instance_side(instance, actor(turn)), landing_skill(turn));
}

static bool is_ready(const struct instance *instance, const struct state *state, enum side side,
                     int skill) {
    return fighter_earliest(instance_side(instance, side), state_side(instance, state, side), skill,
                            state->time) == state->time;
}

bool turn_allows(const struct instance *instance, const struct state *state, enum side side,
                 int skill) {
    if (side == SIDE_PLAYER) {
        int64_t cast = instance->player.skills[skill].cast;
        if ((cast == 0) != (state_turn(instance, state)->phase == PHASE_INSTANTS))
            return false;
    }
    return is_ready(instance, state, side, skill);
}

static bool allows_any(const struct instance *instance, const struct state *state, enum side side) {
    for (int skill = 0; skill < instance_side(instance, side)->count; skill++)
        if (turn_allows(instance, state, side, skill))
            return true;
    return false;
}

wide turn_threshold(const struct instance *instance, enum side side, int skill, enum side of) {
    const struct extras *extras = skill_extras(instance_side(instance, side), skill);
    decimal share = of == side ? extras->own_below : extras->below;
    wide hp = instance->opposition->hp[of];
    return share >= DECIMAL_ONE ? hp : hp == NO_LIMIT ? 0 : hp / DECIMAL_ONE * share;
}

/* ---- Time ---- */

/* The next tick, auto or action of the enemy. */
static int64_t next_happening(const struct instance *instance, const struct state *state) {
    const struct turn *turn = state_turn(instance, state);
    int64_t swing = instance->player.swing;
    int64_t next = time_min(turn->enemy_next, swing ? (state->time / swing + 1) * swing : NEVER);
    for (int i = 0; i < instance->opposition->effect_count; i++)
        if (turn->effects[i].stacks > 0)
            next = time_min(next, turn->effects[i].next_tick);
    return next;
}

static int64_t end_of_wait(const struct instance *instance, const struct state *state, bool idles) {
    int64_t end = next_happening(instance, state);
    for (int skill = 0; skill < instance->player.count; skill++) {
        int64_t start = fighter_earliest(&instance->player, &state->player, skill, state->time);
        if (start > state->time || idles)
            end = time_min(end, time_max(start, state->time + 1));
    }
    return end;
}

static int64_t next_instant(const struct instance *instance, const struct state *state) {
    return time_min(state_turn(instance, state)->wake, next_happening(instance, state));
}

static void end_effects(const struct instance *instance, struct turn *turn, enum side caster,
                        int64_t by) {
    for (int i = 0; i < instance->opposition->effect_count; i++)
        if (instance->opposition->effects[i].caster == caster && turn->effects[i].end <= by)
            memset(&turn->effects[i], 0, sizeof *turn->effects);
}

int64_t turn_pass_time(const struct instance *instance, struct state *state) {
    struct turn *turn = state_turn(instance, state);
    int64_t now = state->time;
    state->time = next_instant(instance, state);
    for (int side = 0; side < SIDE_COUNT; side++) {
        fighter_regenerate(instance_side(instance, (enum side)side),
                           state_side(instance, state, (enum side)side), now, state->time);
        end_effects(instance, turn, (enum side)side, state->time - 1);
    }
    turn->phase = PHASE_TICKS;
    return state->time - now;
}

/* ---- Events ---- */

static uint64_t chance_down(wide chance) {
    return (uint64_t)(chance * SURE / CHANCE_ONE);
}

static struct event toss(wide chance, bool opens) {
    return (struct event){EVENT_TOSS,
                          opens,
                          {(chance < CHANCE_ONE), (chance > 0)},
                          {chance_down(CHANCE_ONE - chance), chance_down(chance)},
                          {0}};
}

/* Yes if the action goes ahead. It is lost to the first stun that takes it. */
static struct event stun_toss(const struct instance *instance, const struct turn *turn) {
    struct event all = toss(CHANCE_ONE, actor(turn) == SIDE_PLAYER);
    for (int i = 0; i < instance->opposition->effect_count && all.can_be[true]; i++) {
        const struct instance_effect *effect = &instance->opposition->effects[i];
        wide stun = wide_mul(effect->parts->stun, turn->effects[i].stacks);
        if (effect->caster == actor(turn) || stun == 0)
            continue;
        struct event one = toss(wide_max(0, CHANCE_ONE - stun), false);
        all.odds[false] += both(all.odds[true], one.odds[false]);
        all.odds[true] = both(all.odds[true], one.odds[true]);
        all.can_be[false] = true;
        all.can_be[true] = one.can_be[true];
    }
    return all;
}

static struct event blow_event(enum blow_type type, enum side caster, int source) {
    return (struct event){EVENT_BLOW, type > BLOW_HEAL, .blow = {type, caster, source}};
}

/* Moves `ticking` to the side's next effect that ticks now. */
static bool find_tick(const struct instance *instance, const struct state *state, enum side side) {
    struct turn *turn = state_turn(instance, state);
    for (; turn->ticking < instance->opposition->effect_count; turn->ticking++) {
        const struct held_effect *held = &turn->effects[turn->ticking];
        if (instance->opposition->effects[turn->ticking].caster == side && held->stacks > 0 &&
            held->next_tick == state->time)
            return true;
    }
    turn->ticking = 0;
    return false;
}

/* False if the phase has nothing to settle. */
static bool find_tick_event(const struct instance *instance, const struct state *state,
                            struct event *event) {
    const struct turn *turn = state_turn(instance, state);
    const struct instance_effect *effect = &instance->opposition->effects[turn->ticking];
    bool heals = turn->phase == PHASE_HOT || turn->phase == PHASE_ENEMY_HOT;
    *event = blow_event(heals ? BLOW_HOT : BLOW_TICK, effect->caster, turn->ticking);
    return heals ? effect->parts->hot > 0 : (effect->parts->dot | effect->parts->poison) > 0;
}

static bool find_landing_event(const struct instance *instance, const struct turn *turn,
                               struct event *event) {
    const struct extras *extras = landing(instance, turn);
    enum side side = actor(turn);
    int skill = landing_skill(turn);
    bool hurts = rolled_most(skill_damage(instance_side(instance, side), skill)) > 0;
    switch (turn->phase) {
    case PHASE_STUN:
        *event = stun_toss(instance, turn);
        return true;
    case PHASE_AIM:
        *event = toss(extras->accuracy, turn->strikes > 0);
        return true;
    case PHASE_CRIT:
        *event = toss(extras->crit, false);
        return hurts && extras->crit > 0;
    case PHASE_STRIKE:
    case PHASE_CRITICAL:
        *event = blow_event(turn->phase == PHASE_STRIKE ? BLOW_STRIKE : BLOW_CRITICAL, side, skill);
        return hurts;
    case PHASE_HEAL:
        *event = blow_event(BLOW_HEAL, side, skill);
        return rolled_most(extras->heal) > 0;
    default:
        *event = toss(extras->effect.chance, false);
        return turn->has_hit;
    }
}

static bool find_event(const struct instance *instance, struct state *state, struct event *event) {
    struct turn *turn = state_turn(instance, state);
    bool is_free = turn->wake == state->time;
    int64_t swing = instance->player.swing;
    *event = (struct event){EVENT_CHOICE, .opens = true};
    switch (turn->phase) {
    case PHASE_INSTANTS:
    case PHASE_START:
        return is_free && allows_any(instance, state, SIDE_PLAYER);
    case PHASE_TICKS:
    case PHASE_HOT:
    case PHASE_ENEMY_TICKS:
    case PHASE_ENEMY_HOT:
        return find_tick_event(instance, state, event);
    case PHASE_AUTO:
        *event = blow_event(BLOW_AUTO, SIDE_PLAYER, 0);
        return swing && state->time % swing == 0;
    case PHASE_SCRIPT:
        event->type = EVENT_SCRIPT;
        return turn->enemy_next == state->time && allows_any(instance, state, SIDE_ENEMY);
    case PHASE_TIME:
        event->type = next_instant(instance, state) > instance->limit ? EVENT_END : EVENT_TIME;
        return true;
    default:
        return find_landing_event(instance, turn, event);
    }
}

struct event turn_next(const struct instance *instance, struct state *state, bool idles) {
    struct turn *turn = state_turn(instance, state);
    for (struct event event;;) {
        enum phase phase = turn->phase;
        if (phase == PHASE_TICKS && !find_tick(instance, state, SIDE_PLAYER))
            turn->phase = PHASE_AUTO;
        else if (phase == PHASE_ENEMY_TICKS && !find_tick(instance, state, SIDE_ENEMY))
            turn->phase = PHASE_SCRIPT;
        else if (find_event(instance, state, &event))
            return event;
        else if (phase == PHASE_INSTANTS || phase == PHASE_SCRIPT || phase == PHASE_START)
            turn_choose(instance, state, NONE, idles);
        else
            turn_settle(instance, state, false);
    }
}

/* ---- Settling them ---- */

static int64_t tick_after(const struct instance_effect *effect, int64_t now, int64_t end) {
    return effect->tick && now + effect->tick <= end ? now + effect->tick : NEVER;
}

static void take_hold(const struct instance *instance, struct state *state) {
    struct turn *turn = state_turn(instance, state);
    const struct instance_skill *skill =
        &instance_side(instance, actor(turn))->skills[landing_skill(turn)];
    const struct instance_effect *effect = &instance->opposition->effects[skill->effect];
    struct held_effect *held = &turn->effects[skill->effect];
    held->worth = blow_dot_worth(instance, state, actor(turn), landing_skill(turn));
    held->stacks += held->stacks < effect->parts->stacks;
    held->end = time_min(state->time + skill->duration, NEVER);
    held->next_tick = tick_after(effect, state->time, held->end);
}

static void end_enemy_turn(const struct instance *instance, struct state *state) {
    struct turn *turn = state_turn(instance, state);
    if (turn->enemy_next == state->time)
        turn->enemy_next += instance->opposition->swing;
    end_effects(instance, turn, SIDE_ENEMY, state->time);
    turn->acting = NONE;
    turn->phase = PHASE_START;
}

static void end_cast(const struct instance *instance, struct state *state) {
    struct turn *turn = state_turn(instance, state);
    turn->has_hit = false;
    if (actor(turn) == SIDE_ENEMY) {
        end_enemy_turn(instance, state);
        return;
    }
    turn->casting = NONE;
    turn->phase = PHASE_INSTANTS;
}

static void end_strike(const struct instance *instance, struct turn *turn) {
    bool is_last = ++turn->strikes == landing(instance, turn)->strikes;
    turn->phase = is_last ? PHASE_HEAL : PHASE_AIM;
    if (is_last)
        turn->strikes = 0;
}

static void settle_landing(const struct instance *instance, struct state *state, bool yes) {
    struct turn *turn = state_turn(instance, state);
    const struct instance_fighter *fighter = instance_side(instance, actor(turn));
    struct state_fighter *own = state_side(instance, state, actor(turn));
    const struct instance_skill *skill = &fighter->skills[landing_skill(turn)];
    switch (turn->phase) {
    case PHASE_STUN:
        if (yes && actor(turn) == SIDE_ENEMY)
            fighter_pay(fighter, own, turn->acting, state->time);
        turn->phase = PHASE_AIM;
        if (!yes)
            end_cast(instance, state);
        break;
    case PHASE_AIM:
        turn->has_hit |= yes && skill->effect != NONE;
        turn->phase = PHASE_CRIT;
        if (!yes)
            end_strike(instance, turn);
        break;
    case PHASE_CRIT:
        turn->phase = yes ? PHASE_CRITICAL : PHASE_STRIKE;
        break;
    case PHASE_STRIKE:
    case PHASE_CRITICAL:
        end_strike(instance, turn);
        break;
    case PHASE_HEAL:
        own->pool = wide_min(own->pool + skill->gain, fighter->pool);
        turn->phase = PHASE_HOLD;
        break;
    default:
        if (yes)
            take_hold(instance, state);
        end_cast(instance, state);
    }
}

void turn_settle(const struct instance *instance, struct state *state, bool yes) {
    struct turn *turn = state_turn(instance, state);
    switch (turn->phase) {
    case PHASE_TICKS:
    case PHASE_ENEMY_TICKS:
        turn->phase++;
        break;
    case PHASE_HOT:
    case PHASE_ENEMY_HOT: {
        struct held_effect *held = &turn->effects[turn->ticking];
        held->next_tick =
            tick_after(&instance->opposition->effects[turn->ticking++], state->time, held->end);
        turn->phase--;
        break;
    }
    case PHASE_AUTO:
        turn->phase =
            turn->casting != NONE && turn->wake == state->time ? PHASE_STUN : PHASE_INSTANTS;
        break;
    default:
        assert(turn->phase >= PHASE_STUN && turn->phase <= PHASE_HOLD);
        settle_landing(instance, state, yes);
    }
}

void turn_choose(const struct instance *instance, struct state *state, int skill, bool idles) {
    struct turn *turn = state_turn(instance, state);
    if (turn->phase == PHASE_SCRIPT) {
        turn->acting = (int16_t)skill;
        turn->phase = PHASE_STUN;
        if (skill == NONE)
            end_enemy_turn(instance, state);
    } else if (skill != NONE) {
        fighter_pay(&instance->player, &state->player, skill, state->time);
        turn->casting = (int16_t)skill;
        turn->wake = state->time + instance->player.skills[skill].cast;
        turn->phase = turn->phase == PHASE_INSTANTS ? PHASE_STUN : PHASE_TIME;
    } else if (turn->phase == PHASE_INSTANTS) {
        end_effects(instance, turn, SIDE_PLAYER, state->time);
        turn->phase = PHASE_ENEMY_TICKS;
    } else {
        if (turn->wake == state->time)
            turn->wake = end_of_wait(instance, state, idles);
        turn->phase = PHASE_TIME;
    }
}
