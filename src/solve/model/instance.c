#include "solve/model/instance.h"

#include "rules/column_values.h"
#include "solve/model/state.h"

#include <assert.h>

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
    hit = times_factor(hit, DECIMAL_ONE - target->resist);
    return wide_min(hit, instance->kills ? instance->hp : DECIMAL_TOTAL_MAX + 1);
}

wide instance_best_hit(const struct instance *instance, int source, bool tick) {
    return instance_work_out_hit(instance, source, tick, NULL, 0);
}

static bool may_be_cast(const struct scenario *scenario, const struct fighter *given, int index) {
    const struct skill *skill = &given->skills[index];
    if (skill->uses == 0 || skill->cost > given->mana)
        return false;
    if (given != &scenario->player)
        return given->extras[index].weight > 0;
    return skill->cast <= scenario->time &&
           (kind_kills(scenario->kind) || given->extras[index].below >= DECIMAL_ONE);
}

/* An enemy's skill that does nothing still takes its turn. */
static bool does_something(const struct instance *instance, const struct fighter *given,
                           int index) {
    const struct extras *extras = &given->extras[index];
    return !instance->has_known_rules || given != &instance->scenario->player ||
           given->skills[index].hits[0] > 0 || extras->dice.highest > 0 ||
           effect_has_part(&extras->effect) || rolled_most(extras->heal) > 0 ||
           (extras->gain > 0 && given->mana != NO_LIMIT);
}

/* Numbers the skills that can be cast and are of some use. */
static void choose_skills(struct arena *arena, const struct instance *instance,
                          const struct fighter *given, struct instance_fighter *fighter) {
    int all = given->skill_count;
    bool *useful = ARENA_ZERO(arena, bool, all);
    for (int i = 0; i < all; i++) {
        int link = i;
        for (int steps = 0;
             link >= 0 && steps <= all && may_be_cast(instance->scenario, given, link); steps++)
            link = given->extras[link].after;
        if (link < 0 && does_something(instance, given, i))
            for (link = i; link >= 0; link = given->extras[link].after)
                useful[link] = true;
    }
    int *numbers = ARENA_NEW(arena, int, all);
    for (int i = 0; i < all; i++)
        numbers[i] = useful[i] ? fighter->count++ : NONE;
    fighter->given = given;
    fighter->numbers = numbers;
}

static bool regenerates(const struct fighter *given) {
    return given->regen > 0 && given->mana != NO_LIMIT;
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

static decimal find_grid(const struct instance *instance, decimal limit) {
    const struct fighter *player = &instance->scenario->player;
    decimal grid = 0;
    if (regenerates(player))
        refine_grid(&grid, player->regen_tick, limit);
    if (player->auto_damage > 0)
        refine_grid(&grid, player->swing, limit);
    for (int i = 0; i < player->skill_count; i++) {
        const struct effect *effect = &player->extras[i].effect;
        if (instance->player.numbers[i] == NONE)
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

/* Where both sides act, the grid is one of the rules, and counts even skills of no use. */
static decimal grid_of_rules(const struct scenario *scenario) {
    const struct opposition *opposition = scenario->opposition;
    decimal grid = scenario->player.auto_damage > 0 ? scenario->player.swing : 0;
    if (opposition->enemy.skill_count > 0)
        grid = wide_gcd(grid, wide_gcd(opposition->swing, opposition_start(opposition)));
    for (int side = 0; side < SIDE_COUNT; side++) {
        const struct fighter *given = scenario_fighter(scenario, (enum side)side);
        if (regenerates(given))
            grid = wide_gcd(grid, given->regen_tick);
        for (int i = 0; i < given->skill_count; i++) {
            const struct effect *effect = &given->extras[i].effect;
            grid = wide_gcd(grid, given->skills[i].cooldown);
            if (side == SIDE_PLAYER)
                grid = wide_gcd(grid, wide_gcd(given->skills[i].cast, given->extras[i].gcd));
            if (effect_has_part(effect) && effect->duration != NO_LIMIT)
                grid = wide_gcd(grid, effect->duration);
            if (effect_ticks(effect))
                grid = wide_gcd(grid, effect->tick);
        }
    }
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

static void add_durations(struct instance *instance, const struct effect *effect, decimal limit,
                          struct instance_skill *skill) {
    if (instance->opposition) {
        if (effect_has_part(effect))
            skill->duration =
                effect->duration == NO_LIMIT ? NEVER : on_grid(instance, effect->duration, limit);
        return;
    }
    if (effect->buff > 0)
        skill->duration = on_grid(instance, effect->duration, limit);
    if (effect->dot > 0) {
        skill->tick = on_grid(instance, effect->tick, limit);
        skill->ticks =
            (int64_t)wide_min(effect->duration / effect->tick, instance->limit / skill->tick + 1);
    }
}

static struct instance_skill skill_of(struct instance *instance, const struct fighter *fighter,
                                      int index, decimal limit) {
    const struct skill *given = &fighter->skills[index];
    const struct extras *extras = &fighter->extras[index];
    bool of_player = fighter == &instance->scenario->player;
    struct instance_skill skill = {
        .index = index,
        .cast = of_player ? on_grid(instance, given->cast, limit) : instance->opposition->swing,
        .gcd = of_player ? on_grid(instance, extras->gcd, limit) : 0,
        .cooldown = on_grid(instance, given->cooldown, limit),
        .charges = (int64_t)wide_min(extras->charges, FIGHT_STEPS_MAX + 1),
        .uses = (int64_t)wide_min(given->uses, NEVER),
        .timer = NONE,
        .counter = NONE,
        .buff = NONE,
        .dot = NONE,
        .effect = NONE};
    skill.reserve = (int64_t)wide_min((wide)(skill.charges - 1) * skill.cooldown, NEVER);
    /* With no limit on the fight, every charge counts. */
    instance->fits &= !instance->opposition || skill.reserve < NEVER;
    add_durations(instance, &extras->effect, limit, &skill);
    if (fighter->mana != NO_LIMIT) {
        skill.cost = skill_cost(given);
        skill.gain = extras->gain;
    }
    skill.counted = skill.uses < NEVER ? skill.uses : 0;
    if (skill.cost.step > 0) {
        wide top = wide_min(skill.cost.top, fighter->mana + 1);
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

static void assign_timers(struct arena *arena, const struct instance *instance,
                          struct instance_fighter *fighter) {
    fighter->timer_count = GCD_TIMER + 1;
    assign_cooldowns(arena, fighter->given, fighter);
    fighter->buffs = ARENA_NEW(arena, int, fighter->count);
    fighter->dots = ARENA_NEW(arena, int, fighter->count);
    for (int i = 0; i < fighter->count && !instance->opposition; i++) {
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

static size_t fighter_size(const struct instance_fighter *fighter) {
    return fighter_dots_offset(fighter) + (size_t)fighter->dot_count * sizeof(struct running_dot);
}

static void add_fighter_words(struct instance *instance, int *words,
                              const struct instance_fighter *fighter, size_t start) {
    bool has_combos = false;
    int first_timer = GCD_TIMER + 1;
    for (int i = 0; i < fighter->count; i++) {
        has_combos |= fighter->skills[i].is_opener;
        if (fighter->skills[i].gcd > 0)
            first_timer = GCD_TIMER;
    }
    add_key_words(instance, words, start + offsetof(struct state_fighter, pool),
                  fighter->pool > 0 ? sizeof(wide) : 0);
    add_key_words(instance, words, start + offsetof(struct state_fighter, opener),
                  has_combos ? sizeof(int64_t) : 0);
    add_key_words(instance, words,
                  start + offsetof(struct state_fighter, timers) +
                      (size_t)first_timer * sizeof(int64_t),
                  (size_t)(fighter->timer_count - first_timer) * sizeof(int64_t));
    add_key_words(instance, words, start + fighter_dots_offset(fighter),
                  (size_t)fighter->dot_count * sizeof(struct running_dot));
}

static void add_turn_words(struct instance *instance, int *words) {
    const struct instance_opposition *opposition = instance->opposition;
    size_t at = opposition->turn_offset;
    add_fighter_words(instance, words, &opposition->enemy, opposition->enemy_offset);
    add_key_words(instance, words, at, offsetof(struct turn, effects));
    at += offsetof(struct turn, effects);
    for (int i = 0; i < opposition->effect_count; i++, at += sizeof(struct held_effect)) {
        const struct instance_effect *effect = &opposition->effects[i];
        add_key_words(instance, words, at + offsetof(struct held_effect, stacks),
                      3 * sizeof(int64_t));
        add_key_words(instance, words, at, effect->parts->dot > 0 ? sizeof(wide) : 0);
    }
}

/* Leaving out what never changes keeps the keys of a plain fight short. */
static void lay_out_state(struct arena *arena, struct instance *instance) {
    struct instance_opposition *opposition = instance->opposition;
    instance->state_size = offsetof(struct state, player) + fighter_size(&instance->player);
    if (opposition) {
        opposition->enemy_offset = instance->state_size;
        opposition->turn_offset = opposition->enemy_offset + fighter_size(&opposition->enemy);
        instance->state_size = opposition->turn_offset + sizeof(struct turn) +
                               (size_t)opposition->effect_count * sizeof(struct held_effect);
    }
    int *words = ARENA_NEW(arena, int, instance->state_size / sizeof(int64_t));
    add_key_words(instance, words, offsetof(struct state, time), sizeof(int64_t));
    add_fighter_words(instance, words, &instance->player, offsetof(struct state, player));
    if (opposition)
        add_turn_words(instance, words);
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

static void add_fighter(struct arena *arena, struct instance *instance,
                        struct instance_fighter *fighter, decimal limit) {
    const struct fighter *given = fighter->given;
    assert(given);
    const int *numbers = fighter->numbers;
    bool has_gcd = fighter_has_gcd(given);
    fighter->skills = ARENA_NEW(arena, struct instance_skill, fighter->count);
    for (int i = 0; i < given->skill_count; i++)
        if (numbers[i] != NONE)
            fighter->skills[numbers[i]] = skill_of(instance, given, i, limit);
    for (int i = 0; i < fighter->count; i++) {
        struct instance_skill *skill = &fighter->skills[i];
        int after = given->extras[skill->index].after;
        skill->is_seen = skill->gcd > 0 || !has_gcd;
        skill->after = after == NO_SKILL ? NONE : numbers[after];
        if (after != NO_SKILL)
            fighter->skills[numbers[after]].is_opener = true;
    }
    assign_timers(arena, instance, fighter);
    if (given->mana != NO_LIMIT) {
        fighter->pool = given->mana;
        fighter->start_pool = wide_min(given->start_mana, given->mana);
    }
    if (regenerates(given)) {
        fighter->regen = given->regen;
        fighter->regen_tick = on_grid(instance, given->regen_tick, limit);
    }
}

static void add_effects(struct instance *instance, enum side side,
                        struct instance_fighter *fighter) {
    struct instance_opposition *opposition = instance->opposition;
    for (int first = 0; first < fighter->given->skill_count; first++) {
        const struct effect *parts = &fighter->given->extras[first].effect;
        bool is_cast = false;
        for (int i = 0; i < fighter->count && effect_has_part(parts); i++)
            if (fighter_effect_of(fighter->given, fighter->skills[i].index) == first) {
                fighter->skills[i].effect = opposition->effect_count;
                is_cast = true;
            }
        if (is_cast)
            opposition->effects[opposition->effect_count++] = (struct instance_effect){
                parts, side, first,
                effect_ticks(parts) ? on_grid(instance, parts->tick, NO_LIMIT) : 0};
    }
}

static void add_opposition(struct arena *arena, struct instance *instance) {
    const struct opposition *given = instance->scenario->opposition;
    struct instance_opposition *opposition = instance->opposition;
    choose_skills(arena, instance, &given->enemy, &opposition->enemy);
    opposition->start = NEVER;
    if (opposition->enemy.count > 0) {
        opposition->swing = on_grid(instance, given->swing, NO_LIMIT);
        opposition->start = on_grid(instance, opposition_start(given), NO_LIMIT);
    }
    add_fighter(arena, instance, &opposition->enemy, NO_LIMIT);
    opposition->hp[SIDE_PLAYER] = wide_mul(given->player.hp, FINE_HP);
    opposition->hp[SIDE_ENEMY] = instance->hp * FINE_HP;
    opposition->effects = ARENA_NEW(arena, struct instance_effect,
                                    instance->player.given->skill_count + given->enemy.skill_count);
    add_effects(instance, SIDE_PLAYER, &instance->player);
    add_effects(instance, SIDE_ENEMY, &opposition->enemy);
}

static wide common_period(wide period, int64_t other) {
    return other == 0 ? period : wide_min(period / wide_gcd(period, other) * other, NEVER);
}

static int64_t find_period(const struct instance *instance) {
    if (instance->scenario->time != NO_LIMIT || !instance->has_known_rules)
        return NEVER;
    wide period =
        common_period(common_period(1, instance->player.regen_tick), instance->player.swing);
    if (instance->opposition)
        period = common_period(period, instance->opposition->enemy.regen_tick);
    return (int64_t)period;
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
                                .has_known_rules = scenario->opposition ||
                                                   scenario_has_only(scenario, KNOWN_RULES),
                                .hp = scenario->targets[0].hp};
    decimal end = limit_of(scenario);
    /* Under an unknown rule, a timer that starts past the end may yet run out before it. */
    decimal limit = instance.has_known_rules && !scenario->opposition ? end : NO_LIMIT;
    if (scenario->opposition)
        instance.opposition = ARENA_ZERO(arena, struct instance_opposition, 1);
    choose_skills(arena, &instance, &scenario->player, &instance.player);
    instance.grid = scenario->opposition ? grid_of_rules(scenario) : find_grid(&instance, limit);
    instance.limit = end == NO_LIMIT ? NEVER - 1 : on_grid(&instance, end, end);
    add_fighter(arena, &instance, &instance.player, limit);
    if (scenario->opposition)
        add_opposition(arena, &instance);
    lay_out_state(arena, &instance);
    table_hits(arena, &instance);
    if (scenario->opposition ? scenario->player.auto_damage > 0
                             : instance_best_hit(&instance, instance.player.count, false) > 0)
        instance.player.swing = on_grid(&instance, scenario->player.swing, limit);
    instance.period = find_period(&instance);
    instance.hit_work = instance.hits ? 0 : WORK_PER_BUFF * instance.player.buff_count;
    instance.cast_work = WORK_PER_CAST + WORK_PER_DOT * instance.player.dot_count +
                         instance.hit_work * (instance.player.swing > 0 ? 4 : 2);
    return instance;
}
