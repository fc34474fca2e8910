#include "solve/duel/table_strategy.h"

struct choice_table {
    struct strategy strategy;
    const struct priority_rule *rule;
    struct state *state; /* to work in, as is `key` */
    int64_t *key;
    struct hash_index keys; /* of the choices, if there are any */
    struct hp_axis axes[SIDE_COUNT];
    const uint8_t *choices;
    bool idles, is_whole; /* the second: it has every choice that a fight can come to */
};

/* ---- The checker's fight, as a state ---- */

static int64_t steps_of(const struct instance *instance, decimal time) {
    return time == NO_LIMIT ? NEVER : (int64_t)wide_div(time, instance->grid);
}

/* The first of start + period, start + 2 period... that is not before `from`. */
static int64_t beat_from(int64_t start, int64_t period, int64_t from) {
    return start + time_max(1, (from - start + period - 1) / period) * period;
}

static void read_fighter(const struct instance *instance, enum side side,
                         const struct fighter_state *seen, struct state *state) {
    const struct instance_fighter *fighter = instance_side(instance, side);
    struct state_fighter *own = state_side(instance, state, side);
    int latest = seen->latest == NO_SKILL ? NONE : fighter->numbers[seen->latest];
    own->pool = fighter->pool > 0 ? seen->pool : 0;
    own->opener = latest != NONE && fighter->skills[latest].is_opener ? latest : NONE;
    own->timers[GCD_TIMER] = steps_of(instance, seen->gcd_end);
    for (int i = 0; i < fighter->count; i++) {
        const struct instance_skill *skill = &fighter->skills[i];
        if (skill->timer != NONE)
            own->timers[skill->timer] = steps_of(
                instance, seen->skills[fighter_timer_of(fighter->given, skill->index)].restocked);
        if (skill->counter != NONE)
            own->timers[skill->counter] =
                (int64_t)wide_min(seen->skills[skill->index].casts, skill->counted);
    }
}

static void read_effect(const struct instance *instance, int number, const struct fight *fight,
                        enum moment moment, struct state *state) {
    const struct instance_effect *effect = &instance->opposition->effects[number];
    const struct fighter_state *caster =
        effect->caster == SIDE_PLAYER ? &fight->player : &fight->enemy;
    const struct running_effect *running = caster->effects;
    while (running < caster->effects + caster->effect_count &&
           running->skill != effect->first_skill)
        running++;
    if (running == caster->effects + caster->effect_count)
        return;
    int64_t end = steps_of(instance, running->end);
    if (end < state->time + (moment == AFTER_ENEMY))
        return;
    bool has_ticked = moment == AFTER_ENEMY || effect->caster == SIDE_PLAYER;
    int64_t next = effect->tick ? beat_from(steps_of(instance, running->start), effect->tick,
                                            state->time + has_ticked)
                                : NEVER;
    state_turn(instance, state)->effects[number] = (struct held_effect){
        running->tick_damage, (int64_t)running->stacks, end, next <= end ? next : NEVER};
}

static void read_fight(const struct instance *instance, const struct fight *fight,
                       enum moment moment, struct state *state) {
    const struct instance_opposition *opposition = instance->opposition;
    state_reset(instance, state);
    state->time = steps_of(instance, fight->now);
    read_fighter(instance, SIDE_PLAYER, &fight->player, state);
    read_fighter(instance, SIDE_ENEMY, &fight->enemy, state);
    for (int i = 0; i < opposition->effect_count; i++)
        read_effect(instance, i, fight, moment, state);
    struct turn *turn = state_turn(instance, state);
    turn->phase = moment == BEFORE_ENEMY ? PHASE_INSTANTS : PHASE_START;
    turn->wake = state->time;
    if (opposition->start != NEVER)
        turn->enemy_next = beat_from(opposition->start - opposition->swing, opposition->swing,
                                     state->time + (moment == AFTER_ENEMY));
    state_normalise(instance, state);
}

/* ---- Choosing ---- */

/* A skill of the instance, NONE, or MOVE_IS_LOST. */
static int look_up(const struct choice_table *table, const wide hp[SIDE_COUNT]) {
    const struct instance *instance = table->rule->instance;
    int number = HASH_INDEX_NONE;
    if (table->choices) {
        state_write_key(instance, table->state, table->key);
        number = hash_index_find(&table->keys, table->key);
    }
    if (number != HASH_INDEX_NONE) {
        size_t cell = (size_t)number;
        for (int side = SIDE_ENEMY; side >= SIDE_PLAYER; side--)
            cell = cell * (size_t)table->axes[side].count +
                   (size_t)wide_max(0, hp_axis_cell(&table->axes[side], hp[side]));
        if (table->choices[cell] != CHOICE_NONE)
            return table->choices[cell] == CHOICE_PASSES ? NONE : table->choices[cell];
    }
    int skill = priority_rule_choose(table->rule, table->state, hp);
    return number == HASH_INDEX_NONE && table->is_whole && skill != NONE ? MOVE_IS_LOST : skill;
}

static struct move choose(const struct strategy *strategy, const struct fight *fight,
                          enum moment moment) {
    const struct choice_table *table = (const struct choice_table *)strategy;
    const struct instance *instance = table->rule->instance;
    const wide *full = instance->opposition->hp;
    const wide hp[] = {full[SIDE_PLAYER] - (full[SIDE_PLAYER] == NO_LIMIT ? 0 : fight->enemy.dealt),
                       full[SIDE_ENEMY] - fight->player.dealt};
    read_fight(instance, fight, moment, table->state);
    int skill = look_up(table, hp);
    if (skill != NONE)
        return (struct move){.skill = skill < 0 ? skill : instance->player.skills[skill].index};
    if (moment == BEFORE_ENEMY)
        return (struct move){.skill = MOVE_PASSES};
    turn_choose(instance, table->state, NONE, table->idles);
    int64_t wake = state_turn(instance, table->state)->wake;
    return (struct move){MOVE_PASSES,
                         wake >= NEVER ? NO_LIMIT
                                       : fight->now + (wake - table->state->time) * instance->grid};
}

static struct choice_table *table_new(struct arena *keep, const struct priority_rule *rule) {
    const struct instance *instance = rule->instance;
    struct choice_table *table = ARENA_NEW(keep, struct choice_table, 1);
    *table = (struct choice_table){{.choose = choose},
                                   rule,
                                   state_new(keep, instance),
                                   .key = ARENA_NEW(keep, int64_t, instance->key_width)};
    for (int i = 0; i < instance->player.count; i++)
        table->strategy.has_instants |= instance->player.skills[i].cast == 0;
    return table;
}

const struct strategy *priority_strategy(struct arena *keep, const struct priority_rule *rule) {
    return &table_new(keep, rule)->strategy;
}

const struct strategy *table_strategy(struct arena *keep, const struct priority_rule *rule,
                                      const struct cell_grid *layout, const uint8_t *choices) {
    const struct control_graph *graph = layout->graph;
    struct choice_table *table = table_new(keep, rule);
    table->idles = graph->breadth == BREADTH_ALL;
    table->is_whole = table->idles && control_graph_is_whole(graph);
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct hp_axis *axis = &table->axes[side];
        *axis = layout->axes[side];
        if (axis->values)
            axis->values = ARENA_COPY(keep, wide, axis->values, axis->count);
    }
    struct hash_index keys = hash_index_new(keep, graph->keys.width, graph->choice_count + 1);
    for (int node = 0; node < graph->node_count; node++)
        if (graph->nodes[node].choice != NONE)
            hash_index_add(&keys, hash_index_key(&graph->keys, node));
    table->keys = keys;
    table->choices =
        ARENA_COPY(keep, uint8_t, choices, (size_t)graph->choice_count * cell_grid_cells(layout));
    return &table->strategy;
}
