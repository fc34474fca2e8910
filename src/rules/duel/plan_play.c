#include "rules/duel/plan_play.h"

#include "rules/duel/amounts.h"
#include "rules/duel/bout.h"

struct cursor {
    const struct plan_item **steps; /* the plan, unfolded */
    int count, next;
    decimal not_before; /* the end of the latest wait */
    enum fault fault;   /* why the next step can never start */
};

/* Unlike a solver's strategy, it has a memory. */
struct follower {
    struct strategy strategy;
    const struct bout *bout;
    decimal grid;
    struct cursor *cursor;
};

/* Neither impossible nor certain. */
static bool is_open(wide chance) {
    return chance > 0 && chance < CHANCE_ONE;
}

/* The enemy's draw among its skills shows only in play. */
static bool has_chance(const struct fighter *fighter) {
    for (int i = 0; i < fighter->skill_count; i++) {
        const struct extras *extras = &fighter->extras[i];
        if (is_open(extras->accuracy) || extras->dice.count > 0 || extras->heal.dice.count > 0 ||
            (is_open(extras->crit) && extras->crit_damage > DECIMAL_ONE) ||
            is_open(extras->effect.stun) ||
            (effect_has_part(&extras->effect) && is_open(extras->effect.chance)))
            return true;
    }
    return false;
}

static void unfold(struct cursor *cursor, const struct plan *plan) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        for (wide left = item->count; left > 0; left--) {
            if (plan_is_group(item))
                unfold(cursor, &item->group);
            else
                cursor->steps[cursor->count++] = item;
        }
    }
}

static struct move follow(const struct strategy *strategy, const struct fight *fight,
                          enum moment moment) {
    const struct follower *follower = (const struct follower *)strategy;
    struct cursor *cursor = follower->cursor;
    while (cursor->next < cursor->count && plan_is_wait(cursor->steps[cursor->next]))
        cursor->not_before =
            wide_max(cursor->not_before, fight->now) + cursor->steps[cursor->next++]->wait;
    if (cursor->next == cursor->count)
        return (struct move){MOVE_PASSES, NO_LIMIT};
    int skill = cursor->steps[cursor->next]->skill;
    struct earliest earliest = caster_earliest(&fight->player, skill, fight->now);
    cursor->fault = earliest.fault;
    if (earliest.fault != FAULT_NONE)
        return (struct move){.skill = MOVE_IS_LOST};
    decimal start = wide_max(earliest.time, cursor->not_before);
    if (start > fight->now)
        return (struct move){MOVE_PASSES, start};
    if (!bout_allows(follower->bout, SIDE_PLAYER, skill))
        return (struct move){MOVE_PASSES, bout_next_happening(follower->bout)};
    if ((fight->player.fighter->skills[skill].cast == 0) != (moment == BEFORE_ENEMY))
        return (struct move){MOVE_PASSES, fight->now + follower->grid};
    cursor->next++;
    return (struct move){.skill = skill};
}

static bool still_hurts(const struct fighter_state *player) {
    for (int i = 0; i < player->effect_count; i++) {
        const struct effect *parts = running_parts(player, &player->effects[i]);
        if (parts->dot > 0 || parts->poison > 0)
            return true;
    }
    return player->fighter->auto_damage > 0;
}

/* Why the next step was never cast. */
static struct verdict step_fault(const struct bout *bout, const struct cursor *cursor) {
    const struct plan_item *step = cursor->steps[cursor->next];
    struct verdict verdict = {.fault = cursor->fault, .cast = cursor->next + 1, .step = step};
    if (bout->ending == ENDING_WIN)
        verdict.fault = FAULT_DEAD_TARGET;
    else if (bout->ending == ENDING_ILLEGAL)
        verdict.amount = fight_cost(&bout->fight, step->skill);
    else if (bout->fight.player.fighter->extras[step->skill].below < DECIMAL_ONE)
        verdict.fault = FAULT_HP_TOO_HIGH;
    else
        verdict.fault = FAULT_OWN_HP_TOO_HIGH;
    return verdict;
}

static struct verdict verdict_of(const struct bout *bout, struct cursor *cursor,
                                 struct bout_end end) {
    bool has_steps = cursor->next < cursor->count;
    bool is_lost = end.ending == ENDING_DEATH || end.ending == ENDING_LATE;
    if (end.ending == ENDING_CUT_SHORT && (has_steps || still_hurts(&bout->fight.player)))
        return (struct verdict){.fault = FAULT_TOO_LONG};
    /* A wait after the end is no fault, but a cast after that wait is. */
    while (cursor->next < cursor->count && plan_is_wait(cursor->steps[cursor->next]))
        cursor->next++;
    if (cursor->next < cursor->count && !is_lost)
        return step_fault(bout, cursor);
    if (kind_maximises(bout->fight.scenario->kind))
        return (struct verdict){.score = end.ending == ENDING_WIN ? DECIMAL_ONE : 0};
    if (end.ending == ENDING_WIN)
        return (struct verdict){.score = end.time};
    if (end.ending == ENDING_DEATH)
        return (struct verdict){.fault = FAULT_PLAYER_DIES, .amount = end.time};
    return (struct verdict){.fault = FAULT_SURVIVOR, .amount = end.hp[SIDE_ENEMY]};
}

struct verdict plan_play(struct arena *arena, const struct scenario *scenario,
                         const struct plan *plan) {
    if (has_chance(&scenario->player) || has_chance(&scenario->opposition->enemy))
        return (struct verdict){.fault = FAULT_LEFT_TO_CHANCE};
    wide steps = plan_casts(plan);
    if (steps > FIGHT_STEPS_MAX)
        return (struct verdict){.fault = FAULT_TOO_LONG};
    struct cursor cursor = {.steps = ARENA_NEW(arena, const struct plan_item *, steps)};
    unfold(&cursor, plan);
    struct bout bout = bout_new(arena, scenario);
    struct follower follower = {{follow, .has_instants = true}, &bout, bout.grid, &cursor};
    /* As in a rotation, a written wait may be of any length. */
    bout.grid = 1;
    bout.patience = BOUT_STEPS_MAX;
    struct bout_end end = bout_play(&bout, &follower.strategy, 0);
    if (bout.has_drawn)
        return (struct verdict){.fault = FAULT_LEFT_TO_CHANCE};
    return verdict_of(&bout, &cursor, end);
}
