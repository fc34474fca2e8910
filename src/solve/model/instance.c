#include "solve/model/instance.h"

#include "solve/model/state.h"

enum { WORK_PER_CAST = 50, WORK_PER_DOT = 20, WORK_PER_BUFF = 20 };

static int scenario_source(const struct instance *instance, int source) {
    return source < instance->count ? instance->skills[source].index
                                    : instance->scenario->player.skill_count;
}

bool instance_boosts(const struct instance *instance, int buff, int source) {
    const bool *boosts =
        instance->scenario->player.extras[instance->skills[instance->buffs[buff]].index]
            .effect.boosts;
    return !boosts || boosts[scenario_source(instance, source)];
}

static wide times_factor(wide value, decimal factor) {
    wide part = (value % DECIMAL_ONE) * factor + DECIMAL_ONE / 2;
    return wide_add(wide_mul(value / DECIMAL_ONE, factor), part / DECIMAL_ONE);
}

wide instance_work_out_hit(const struct instance *instance, int source, bool tick,
                           const int64_t *buff_ends, int64_t time) {
    const struct scenario *scenario = instance->scenario;
    const struct target *target = scenario->targets;
    int index = scenario_source(instance, source);
    wide hit = tick ? 0 : scenario->player.auto_damage;
    if (source < instance->count)
        hit = tick ? scenario->player.extras[index].effect.dot
                   : scenario->player.skills[index].hits[0];
    for (int buff = 0; buff < instance->buff_count && hit != 0 && hit != WIDE_MAX; buff++)
        if ((!buff_ends || time <= buff_ends[buff]) && instance_boosts(instance, buff, source))
            hit = times_factor(
                hit,
                DECIMAL_ONE + scenario->player.extras[instance->skills[instance->buffs[buff]].index]
                                  .effect.buff);
    if (hit != WIDE_MAX)
        hit = wide_min(hit, wide_max(hit - target->armor, scenario->chip));
    if (hit != WIDE_MAX || target->resist == DECIMAL_ONE)
        hit = times_factor(hit, DECIMAL_ONE - target->resist);
    return wide_min(hit, instance->kills ? instance->hp : DECIMAL_TOTAL_MAX + 1);
}

wide instance_best_hit(const struct instance *instance, int source, bool tick) {
    return instance_work_out_hit(instance, source, tick, NULL, 0);
}

static bool may_be_cast(const struct scenario *scenario, int index, decimal limit) {
    const struct skill *skill = &scenario->player.skills[index];
    return skill->uses > 0 && skill->cost <= scenario->player.mana &&
           (kind_kills(scenario->kind) ||
            (skill->cast <= limit && scenario->player.extras[index].below >= DECIMAL_ONE));
}

static bool has_effect(const struct scenario *scenario, int index) {
    const struct extras *extras = &scenario->player.extras[index];
    return scenario->player.skills[index].hits[0] > 0 || extras->effect.dot > 0 ||
           extras->effect.buff > 0 || (extras->gain > 0 && scenario->player.mana != NO_LIMIT);
}

/* Gives each skill that can be cast and is of some use its number in the instance, or NONE. */
static int *choose_skills(struct arena *arena, const struct scenario *scenario, decimal limit,
                          int *count) {
    int all = scenario->player.skill_count;
    bool *useful = ARENA_ZERO(arena, bool, all);
    for (int i = 0; i < all; i++) {
        int link = i;
        for (int steps = 0; link >= 0 && steps <= all && may_be_cast(scenario, link, limit);
             steps++)
            link = scenario->player.extras[link].after;
        if (link < 0 && has_effect(scenario, i))
            for (link = i; link >= 0; link = scenario->player.extras[link].after)
                useful[link] = true;
    }
    int *numbers = ARENA_NEW(arena, int, all);
    for (int i = 0; i < all; i++)
        numbers[i] = useful[i] ? (*count)++ : NONE;
    return numbers;
}

static bool regenerates(const struct scenario *scenario) {
    return scenario->player.regen > 0 && scenario->player.mana != NO_LIMIT;
}

static decimal find_grid(const struct scenario *scenario, const int *numbers, decimal limit) {
    decimal grid = 0;
    for (int i = -1; i < scenario->player.skill_count; i++) {
        decimal times[5] = {regenerates(scenario) ? scenario->player.regen_tick : 0,
                            scenario->player.auto_damage > 0 ? scenario->player.swing : 0};
        if (i >= 0 && numbers[i] != NONE) {
            const struct extras *extras = &scenario->player.extras[i];
            times[0] = scenario->player.skills[i].cast;
            times[1] = scenario->player.skills[i].cooldown;
            times[2] = extras->gcd;
            times[3] = extras->effect.dot > 0 ? extras->effect.tick : 0;
            times[4] = extras->effect.buff > 0 ? extras->effect.duration : 0;
        }
        for (int k = 0; k < 5; k++)
            grid = times[k] <= limit ? wide_gcd(grid, times[k]) : grid;
    }
    return grid > 0 ? grid : DECIMAL_ONE;
}

/* All times past the limit are alike. */
static int64_t on_grid(const struct instance *instance, decimal time, decimal limit) {
    return time > limit ? instance->limit + 1 : (int64_t)(time / instance->grid);
}

static struct instance_skill skill_of(const struct instance *instance, int index, decimal limit) {
    const struct scenario *scenario = instance->scenario;
    const struct skill *given = &scenario->player.skills[index];
    const struct extras *extras = &scenario->player.extras[index];
    struct instance_skill skill = {
        .index = index,
        .cast = on_grid(instance, given->cast, limit),
        .gcd = on_grid(instance, extras->gcd, limit),
        .cooldown = on_grid(instance, given->cooldown, limit),
        .charges = (int64_t)wide_min(extras->charges, FIGHT_STEPS_MAX + 1),
        .duration = extras->effect.buff > 0 ? on_grid(instance, extras->effect.duration, limit) : 0,
        .uses = (int64_t)wide_min(given->uses, NEVER),
        .timer = NONE,
        .counter = NONE,
        .buff = NONE,
        .dot = NONE,
        .is_seen = extras->gcd > 0 || !fighter_has_gcd(&scenario->player)};
    skill.reserve = (skill.charges - 1) * skill.cooldown;
    if (extras->effect.dot > 0) {
        skill.tick = on_grid(instance, extras->effect.tick, limit);
        skill.ticks = (int64_t)wide_min(extras->effect.duration / extras->effect.tick,
                                        instance->limit / skill.tick + 1);
    }
    if (scenario->player.mana != NO_LIMIT) {
        skill.cost = skill_cost(given);
        skill.gain = extras->gain;
    }
    skill.counted = skill.uses < NEVER ? skill.uses : 0;
    if (skill.cost.step > 0) {
        wide top = wide_min(skill.cost.top, scenario->player.mana + 1);
        skill.counted = time_max(
            skill.counted, (int64_t)wide_min(wide_div_up(top - given->cost, given->step), NEVER));
    }
    if (instance->kills && extras->below < DECIMAL_ONE)
        skill.opens_at = instance->hp - instance->hp * extras->below / DECIMAL_ONE;
    return skill;
}

/* A cooldown that ends before its skill could start again needs no timer. */
static void assign_timers(struct instance *instance) {
    const struct fighter *player = &instance->scenario->player;
    for (int i = 0; i < instance->count; i++) {
        struct instance_skill *skill = &instance->skills[i];
        bool needed = skill->cooldown > skill_busy(skill);
        for (int j = 0; j < instance->count; j++) {
            const struct instance_skill *other = &instance->skills[j];
            if (j == i ||
                fighter_timer_of(player, other->index) != fighter_timer_of(player, skill->index))
                continue;
            needed = true;
            skill->timer = j < i ? other->timer : skill->timer;
        }
        if (needed && skill->timer == NONE)
            skill->timer = instance->timer_count++;
    }
}

static void lay_out_state(struct arena *arena, struct instance *instance) {
    instance->timer_count = GCD_TIMER + 1;
    assign_timers(instance);
    instance->buffs = ARENA_NEW(arena, int, instance->count);
    instance->dots = ARENA_NEW(arena, int, instance->count);
    for (int i = 0; i < instance->count; i++) {
        struct instance_skill *skill = &instance->skills[i];
        if (skill->duration > 0)
            instance->buffs[skill->buff = instance->buff_count++] = i;
        if (skill->ticks > 0)
            instance->dots[skill->dot = instance->dot_count++] = i;
    }
    instance->first_buff = instance->timer_count;
    instance->first_counter = instance->timer_count += instance->buff_count;
    for (int i = 0; i < instance->count; i++)
        if (instance->skills[i].counted > 0)
            instance->skills[i].counter = instance->timer_count++;
    instance->state_size = state_size(instance);
}

static void table_hits(struct arena *arena, struct instance *instance) {
    int buffs = instance->buff_count;
    instance->grain = 1;
    if (buffs > TABLED_BUFFS_MAX)
        return;
    int count = 2 * (instance->count + 1) << buffs;
    wide *hits = ARENA_NEW(arena, wide, count);
    wide grain = 0;
    for (int index = 0; index < count; index++) {
        int64_t ends[TABLED_BUFFS_MAX];
        for (int buff = 0; buff < buffs; buff++)
            ends[buff] = index >> (buffs - 1 - buff) & 1;
        hits[index] =
            instance_work_out_hit(instance, index >> buffs >> 1, index >> buffs & 1, ends, 1);
        grain = wide_gcd(hits[index], grain);
    }
    instance->hits = hits;
    instance->grain = wide_max(grain, 1);
}

struct instance instance_new(struct arena *arena, const struct scenario *scenario) {
    struct instance instance = {
        .scenario = scenario, .kills = kind_kills(scenario->kind), .hp = scenario->targets[0].hp};
    decimal limit = instance.kills ? FIGHT_TIME_MAX : scenario->time;
    const int *numbers = choose_skills(arena, scenario, limit, &instance.count);
    instance.grid = find_grid(scenario, numbers, limit);
    instance.limit = (int64_t)(limit / instance.grid);
    instance.skills = ARENA_NEW(arena, struct instance_skill, instance.count);
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (numbers[i] != NONE)
            instance.skills[numbers[i]] = skill_of(&instance, i, limit);
    for (int i = 0; i < instance.count; i++) {
        int after = scenario->player.extras[instance.skills[i].index].after;
        instance.skills[i].after = after < 0 ? NONE : numbers[after];
        if (after >= 0)
            instance.skills[numbers[after]].is_opener = true;
    }
    if (scenario->player.mana != NO_LIMIT) {
        instance.pool = scenario->player.mana;
        instance.start_pool = wide_min(scenario->player.start_mana, scenario->player.mana);
    }
    if (regenerates(scenario)) {
        instance.regen = scenario->player.regen;
        instance.regen_tick = on_grid(&instance, scenario->player.regen_tick, limit);
    }
    lay_out_state(arena, &instance);
    table_hits(arena, &instance);
    if (instance_best_hit(&instance, instance.count, false) > 0)
        instance.swing = on_grid(&instance, scenario->player.swing, limit);
    instance.hit_work = instance.hits ? 0 : WORK_PER_BUFF * instance.buff_count;
    instance.cast_work = WORK_PER_CAST + WORK_PER_DOT * instance.dot_count +
                         instance.hit_work * (instance.swing > 0 ? 4 : 2);
    return instance;
}
