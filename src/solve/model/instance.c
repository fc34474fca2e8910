#include "solve/model/instance.h"

#include "rules/column_values.h"
#include "solve/model/state.h"

#define KNOWN_RULES (COLUMNS_OF_FIGHT | COLUMNS_OF_EFFECTS | COLUMNS_OF_ROLLS)

/* Sums of a few times stay below NEVER. */
#define STEPS_MAX (NEVER / 4)

enum { WORK_PER_CAST = 50, WORK_PER_DOT = 20, WORK_PER_BUFF = 20 };

static int scenario_source(const struct instance *instance, int source) {
    return source < instance->player.count ? instance->player.skills[source].index
                                           : instance->scenario->player.skill_count;
}

bool instance_boosts(const struct instance *instance, int buff, int source) {
    const bool *boosts = instance->scenario->player
                             .extras[instance->player.skills[instance->player.buffs[buff]].index]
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
    if (source < instance->player.count)
        hit = tick ? scenario->player.extras[index].effect.dot
                   : scenario->player.skills[index].hits[0];
    for (int buff = 0; buff < instance->player.buff_count && hit != 0 && hit != WIDE_MAX; buff++)
        if ((!buff_ends || time <= buff_ends[buff]) && instance_boosts(instance, buff, source))
            hit = times_factor(
                hit, DECIMAL_ONE +
                         scenario->player
                             .extras[instance->player.skills[instance->player.buffs[buff]].index]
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

static bool may_be_cast(const struct scenario *scenario, int index) {
    const struct skill *skill = &scenario->player.skills[index];
    return skill->uses > 0 && skill->cost <= scenario->player.mana &&
           skill->cast <= scenario->time &&
           (kind_kills(scenario->kind) || scenario->player.extras[index].below >= DECIMAL_ONE);
}

static bool does_something(const struct instance *instance, int index) {
    const struct fighter *player = &instance->scenario->player;
    const struct extras *extras = &player->extras[index];
    return !instance->has_known_rules || player->skills[index].hits[0] > 0 ||
           extras->dice.highest > 0 || extras->effect.dot > 0 || extras->effect.buff > 0 ||
           (extras->gain > 0 && player->mana != NO_LIMIT);
}

/* Gives each skill that can be cast and is of some use its number in the instance, or NONE. */
static int *choose_skills(struct arena *arena, struct instance *instance) {
    const struct scenario *scenario = instance->scenario;
    int all = scenario->player.skill_count;
    bool *useful = ARENA_ZERO(arena, bool, all);
    for (int i = 0; i < all; i++) {
        int link = i;
        for (int steps = 0; link >= 0 && steps <= all && may_be_cast(scenario, link); steps++)
            link = scenario->player.extras[link].after;
        if (link < 0 && does_something(instance, i))
            for (link = i; link >= 0; link = scenario->player.extras[link].after)
                useful[link] = true;
    }
    int *numbers = ARENA_NEW(arena, int, all);
    for (int i = 0; i < all; i++)
        numbers[i] = useful[i] ? instance->player.count++ : NONE;
    return numbers;
}

static bool regenerates(const struct scenario *scenario) {
    return scenario->player.regen > 0 && scenario->player.mana != NO_LIMIT;
}

/* A time past the limit never comes, and so does not count. */
static void refine_grid(decimal *grid, decimal time, decimal limit) {
    if (time <= limit)
        *grid = wide_gcd(*grid, time);
}

static void refine_by_unknown_rules(const struct scenario *scenario, decimal *grid, decimal limit) {
    column_mask unknown = scenario_columns(scenario, ~KNOWN_RULES);
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if ((unknown & COLUMN_BIT(column)) && column_specs[column].measure == MEASURE_SECONDS)
            for (int i = 0; i < column_length(scenario, column); i++)
                refine_grid(grid, column_get(scenario, column, i), limit);
}

static decimal find_grid(const struct instance *instance, const int *numbers, decimal limit) {
    const struct fighter *player = &instance->scenario->player;
    decimal grid = 0;
    if (regenerates(instance->scenario))
        refine_grid(&grid, player->regen_tick, limit);
    if (player->auto_damage > 0)
        refine_grid(&grid, player->swing, limit);
    for (int i = 0; i < player->skill_count; i++) {
        const struct effect *effect = &player->extras[i].effect;
        if (numbers[i] == NONE)
            continue;
        refine_grid(&grid, player->skills[i].cast, limit);
        refine_grid(&grid, player->skills[i].cooldown, limit);
        refine_grid(&grid, player->extras[i].gcd, limit);
        if (effect->dot > 0 || !instance->has_known_rules)
            refine_grid(&grid, effect->tick, limit);
        if (effect->buff > 0 || !instance->has_known_rules)
            refine_grid(&grid, effect->duration, limit);
    }
    if (!instance->has_known_rules)
        refine_by_unknown_rules(instance->scenario, &grid, limit);
    return grid > 0 ? grid : DECIMAL_ONE;
}

/* All times past the limit are alike. */
static int64_t on_grid(struct instance *instance, decimal time, decimal limit) {
    if (time > limit)
        return instance->limit + 1;
    wide steps = wide_div(time, instance->grid);
    instance->fits &= steps <= STEPS_MAX;
    return (int64_t)wide_min(steps, STEPS_MAX);
}

static struct instance_skill skill_of(struct instance *instance, int index, decimal limit) {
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
        .dot = NONE};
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

/* A cooldown of a skill's own that ends before it could start again needs no timer. */
static void assign_cooldowns(struct arena *arena, const struct fighter *given,
                             struct instance_fighter *fighter) {
    int *sharers = ARENA_ZERO(arena, int, given->skill_count);
    int *timers = ARENA_ZERO(arena, int, given->skill_count);
    for (int i = 0; i < fighter->count; i++)
        sharers[fighter_timer_of(given, fighter->skills[i].index)]++;
    for (int i = 0; i < fighter->count; i++) {
        struct instance_skill *skill = &fighter->skills[i];
        int leader = fighter_timer_of(given, skill->index);
        if (sharers[leader] == 1 && skill->cooldown <= skill_busy(skill))
            continue;
        if (timers[leader] == 0)
            timers[leader] = fighter->timer_count++;
        skill->timer = timers[leader];
    }
}

static void assign_timers(struct arena *arena, const struct fighter *given,
                          struct instance_fighter *fighter) {
    fighter->timer_count = GCD_TIMER + 1;
    assign_cooldowns(arena, given, fighter);
    fighter->buffs = ARENA_NEW(arena, int, fighter->count);
    fighter->dots = ARENA_NEW(arena, int, fighter->count);
    for (int i = 0; i < fighter->count; i++) {
        struct instance_skill *skill = &fighter->skills[i];
        if (skill->duration > 0) {
            skill->buff = fighter->buff_count++;
            fighter->buffs[skill->buff] = i;
        }
        if (skill->ticks > 0) {
            skill->dot = fighter->dot_count++;
            fighter->dots[skill->dot] = i;
        }
    }
    fighter->first_buff = fighter->timer_count;
    fighter->timer_count += fighter->buff_count;
    fighter->first_counter = fighter->timer_count;
    for (int i = 0; i < fighter->count; i++)
        if (fighter->skills[i].counted > 0)
            fighter->skills[i].counter = fighter->timer_count++;
}

static void add_key_words(struct instance *instance, int *words, size_t offset, size_t size) {
    for (size_t at = offset; at < offset + size; at += sizeof(int64_t))
        words[instance->key_width++] = (int)(at / sizeof(int64_t));
}

/* Leaving out what never changes keeps the keys of a plain fight short. */
static void lay_out_state(struct arena *arena, struct instance *instance) {
    const struct instance_fighter *fighter = &instance->player;
    size_t dots = offsetof(struct state, player) + fighter_dots_offset(fighter);
    size_t dots_size = (size_t)fighter->dot_count * sizeof(struct running_dot);
    instance->state_size = dots + dots_size;
    bool has_combos = false;
    int first_timer = GCD_TIMER + 1;
    for (int i = 0; i < fighter->count; i++) {
        has_combos |= fighter->skills[i].is_opener;
        if (fighter->skills[i].gcd > 0)
            first_timer = GCD_TIMER;
    }
    int *words = ARENA_NEW(arena, int, instance->state_size / sizeof(int64_t));
    add_key_words(instance, words, offsetof(struct state, time), sizeof(int64_t));
    add_key_words(instance, words, offsetof(struct state, player.pool),
                  fighter->pool > 0 ? sizeof(wide) : 0);
    add_key_words(instance, words, offsetof(struct state, player.opener),
                  has_combos ? sizeof(int64_t) : 0);
    add_key_words(instance, words,
                  offsetof(struct state, player.timers) + (size_t)first_timer * sizeof(int64_t),
                  (size_t)(fighter->timer_count - first_timer) * sizeof(int64_t));
    add_key_words(instance, words, dots, dots_size);
    instance->key_words = words;
}

static void table_hits(struct arena *arena, struct instance *instance) {
    int buffs = instance->player.buff_count;
    instance->grain = 1;
    if (buffs > TABLED_BUFFS_MAX)
        return;
    int count = 2 * (instance->player.count + 1) << buffs;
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
    if (instance->has_known_rules)
        instance->grain = wide_max(grain, 1);
}

static void add_skills(struct arena *arena, struct instance *instance, const int *numbers,
                       decimal limit) {
    const struct fighter *given = &instance->scenario->player;
    struct instance_fighter *fighter = &instance->player;
    bool has_gcd = fighter_has_gcd(given);
    fighter->skills = ARENA_NEW(arena, struct instance_skill, fighter->count);
    for (int i = 0; i < given->skill_count; i++)
        if (numbers[i] != NONE)
            fighter->skills[numbers[i]] = skill_of(instance, i, limit);
    for (int i = 0; i < fighter->count; i++) {
        struct instance_skill *skill = &fighter->skills[i];
        int after = given->extras[skill->index].after;
        skill->is_seen = skill->gcd > 0 || !has_gcd;
        skill->after = after == NO_SKILL ? NONE : numbers[after];
        if (after != NO_SKILL)
            fighter->skills[numbers[after]].is_opener = true;
    }
    assign_timers(arena, given, fighter);
}

static void add_pool(struct instance *instance, decimal limit) {
    const struct fighter *given = &instance->scenario->player;
    struct instance_fighter *fighter = &instance->player;
    if (given->mana != NO_LIMIT) {
        fighter->pool = given->mana;
        fighter->start_pool = wide_min(given->start_mana, given->mana);
    }
    if (regenerates(instance->scenario)) {
        fighter->regen = given->regen;
        fighter->regen_tick = on_grid(instance, given->regen_tick, limit);
    }
}

static int64_t find_period(const struct instance *instance) {
    wide regen_tick = time_max(instance->player.regen_tick, 1);
    wide swing = time_max(instance->player.swing, 1);
    if (instance->scenario->time != NO_LIMIT || !instance->has_known_rules)
        return NEVER;
    return (int64_t)wide_min(regen_tick / wide_gcd(regen_tick, swing) * swing, NEVER);
}

/* A plan is replayed cast by cast, and so has a limit. A policy has none. */
static decimal limit_of(const struct scenario *scenario) {
    if (scenario->time != NO_LIMIT || !kind_scores_plans(scenario->kind))
        return scenario->time;
    return FIGHT_TIME_MAX;
}

struct instance instance_new(struct arena *arena, const struct scenario *scenario) {
    struct instance instance = {.scenario = scenario,
                                .fits = true,
                                .kills = kind_kills(scenario->kind),
                                .has_known_rules = scenario_has_only(scenario, KNOWN_RULES),
                                .hp = scenario->targets[0].hp};
    decimal end = limit_of(scenario);
    /* Under an unknown rule, a timer that starts past the end may yet run out before it. */
    decimal limit = instance.has_known_rules ? end : NO_LIMIT;
    const int *numbers = choose_skills(arena, &instance);
    instance.grid = find_grid(&instance, numbers, limit);
    instance.limit = end == NO_LIMIT ? NEVER - 1 : on_grid(&instance, end, end);
    add_skills(arena, &instance, numbers, limit);
    add_pool(&instance, limit);
    lay_out_state(arena, &instance);
    table_hits(arena, &instance);
    if (instance_best_hit(&instance, instance.player.count, false) > 0)
        instance.player.swing = on_grid(&instance, scenario->player.swing, limit);
    instance.period = find_period(&instance);
    instance.hit_work = instance.hits ? 0 : WORK_PER_BUFF * instance.player.buff_count;
    instance.cast_work = WORK_PER_CAST + WORK_PER_DOT * instance.player.dot_count +
                         instance.hit_work * (instance.player.swing > 0 ? 4 : 2);
    return instance;
}
