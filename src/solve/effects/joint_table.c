#include "solve/effects/joint_table.h"

#include <math.h>
#include <stdlib.h>

enum { STATES_MAX = 1 << 18, WORK_PER_MOVE = 40, WORK_PER_EDGE = 2 };

/* To `state`, `time` steps later. Its reward is in row `reward` of the rewards. */
struct edge {
    int state;
    uint16_t time, reward;
};

struct builder {
    struct joint_table *table;
    const struct relaxation *relaxation;
    const struct effect_instance *instance;
    struct work *work;
    struct effect_state *from, *to;
    bool *tracked;  /* per mark */
    unsigned buffs; /* the priced ones that are tracked */
    bool has_combos;
    struct edge *edges;
    int *first_edge;
};

static int64_t key_of(const struct joint_table *table, const struct effect_state *state) {
    int first_buff = table->lagrangian->relaxation.instance->first_buff;
    int64_t key = 0;
    for (const struct digit *digit = table->digits; digit < table->digits + table->digit_count;
         digit++) {
        int64_t left = digit->mark == NONE
                           ? state->opener + 1
                           : state->marks[digit->mark] - state->time + (digit->mark >= first_buff);
        key = key * digit->range + time_max(0, left);
    }
    return key;
}

/* The state of a key, at time 0. */
static void unpack(const struct builder *builder, int64_t key, struct effect_state *state) {
    state_reset(builder->instance, state);
    for (int i = builder->table->digit_count - 1; i >= 0; i--) {
        const struct digit *digit = &builder->table->digits[i];
        int64_t left = key % digit->range;
        key /= digit->range;
        if (digit->mark == NONE)
            state->opener = (int)left - 1;
        else
            state->marks[digit->mark] = left - (digit->mark >= builder->instance->first_buff);
    }
}

/* A cast that would change nothing in the table's state, and take no time, is left to its chain. */
static bool is_played(const struct builder *builder, int number) {
    const struct effect_skill *skill = &builder->instance->skills[number];
    return skill_busy(skill) > 0 || builder->tracked[skill->timer];
}

static void set_digits(struct builder *builder) {
    const struct effect_instance *instance = builder->instance;
    struct joint_table *table = builder->table;
    table->digit_count = 0;
    builder->has_combos = true;
    for (int i = 0; i < instance->count; i++)
        if (instance->skills[i].is_opener || instance->skills[i].after != NONE)
            builder->has_combos &= is_played(builder, i);
    if (builder->has_combos)
        table->digits[table->digit_count++] = (struct digit){NONE, instance->count + 1};
    for (int mark = 0; mark < instance->first_counter; mark++) {
        int64_t longest = 0;
        for (int i = 0; builder->tracked[mark] && i < instance->count; i++) {
            const struct effect_skill *skill = &instance->skills[i];
            if (mark == GCD_MARK || mark == skill->timer)
                longest = time_max(longest, mark == GCD_MARK ? skill->gcd
                                                             : skill->cooldown + skill->reserve);
            if (skill->buff != NONE && mark == instance->first_buff + skill->buff)
                longest = skill->duration + 1;
        }
        if (longest > 0)
            table->digits[table->digit_count++] = (struct digit){mark, longest + 1};
    }
}

static bool has_room(const struct joint_table *table) {
    wide keys = 1;
    for (int i = 0; i < table->digit_count; i++)
        keys = wide_mul(keys, table->digits[i].range);
    return keys < INT64_MAX;
}

/* Plays a cast on the marks alone. Returns the priced buffs that are up when it lands. */
static unsigned play(const struct builder *builder, int number) {
    const struct effect_instance *instance = builder->instance;
    const struct effect_skill *skill = &instance->skills[number];
    struct effect_state *to = builder->to;
    unsigned up = 0;
    for (int bit = 0; bit < builder->relaxation->buff_count; bit++)
        up |= (unsigned)(to->marks[instance->first_buff + builder->relaxation->buffs[bit]] >=
                         skill->cast)
              << bit;
    to->time = skill->cast;
    if (skill->timer != NONE)
        to->marks[skill->timer] += skill->cooldown;
    if (skill->gcd > 0)
        to->marks[GCD_MARK] = skill->gcd;
    if (skill->is_seen)
        to->opener = skill->is_opener ? number : NONE;
    if (skill->buff != NONE)
        to->marks[instance->first_buff + skill->buff] = skill->cast + skill->duration;
    return up & builder->buffs;
}

/* Adds the moves from one state: each cast that is ready, and last a wait of one step. */
static bool expand(struct builder *builder, int state, int *edge_count) {
    const struct effect_instance *instance = builder->instance;
    struct hash_index *states = &builder->table->states;
    unpack(builder, *hash_index_key(states, state), builder->from);
    for (int i = 0; i <= instance->count; i++) {
        bool casts = i < instance->count;
        if (casts && !builder->has_combos)
            builder->from->opener = instance->skills[i].after;
        if (casts &&
            (!is_played(builder, i) || state_ready(builder->from, &instance->skills[i]) > 0 ||
             instance->skills[i].cast > builder->relaxation->horizon))
            continue;
        state_copy(instance, builder->to, builder->from);
        builder->to->time = 1;
        unsigned reward = (unsigned)i << PRICED_BUFFS_MAX | (casts ? play(builder, i) : 0);
        int64_t key = key_of(builder->table, builder->to);
        int next = hash_index_add(states, &key);
        if (next == HASH_INDEX_NONE || !budget_spend(&builder->work->budget, WORK_PER_MOVE))
            return false;
        if (builder->edges)
            builder->edges[*edge_count] =
                (struct edge){next, (uint16_t)builder->to->time, (uint16_t)reward};
        ++*edge_count;
    }
    return true;
}

/* Lists the states for what is now tracked. False if there are too many. */
static bool explore(struct builder *builder, int *edge_count) {
    struct hash_index *states = &builder->table->states;
    int64_t start = 0;
    set_digits(builder);
    hash_index_clear(states);
    hash_index_add(states, &start);
    *edge_count = 0;
    if (!has_room(builder->table))
        return false;
    for (int state = 0; state < states->count; state++) {
        if (builder->edges)
            builder->first_edge[state] = *edge_count;
        if (!expand(builder, state, edge_count))
            return false;
    }
    if (builder->edges)
        builder->first_edge[states->count] = *edge_count;
    return true;
}

/* A timer is tracked with the priced buffs of its skills. With NONE, one buff is that has no timer.
 */
static void track(struct builder *builder, int timer, int bit_without_timer, bool on) {
    const struct effect_instance *instance = builder->instance;
    if (timer != NONE)
        builder->tracked[timer] = on;
    for (int bit = 0; bit < builder->relaxation->buff_count; bit++) {
        int buff = builder->relaxation->buffs[bit];
        if (timer == NONE ? bit != bit_without_timer
                          : instance->skills[instance->buffs[buff]].timer != timer)
            continue;
        builder->tracked[instance->first_buff + buff] = on;
        builder->buffs = on ? builder->buffs | 1U << bit : builder->buffs & ~(1U << bit);
    }
}

struct candidate {
    int timer, bit;
    double merit;
};

static int by_merit(const void *left, const void *right) {
    const struct candidate *a = left;
    const struct candidate *b = right;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return a->timer != b->timer ? a->timer - b->timer : a->bit - b->bit;
}

/* A timer's merit is the damage of its casts, for the states that it adds. Buffs come first. */
static int list_candidates(const struct builder *builder, struct candidate *candidates) {
    const struct effect_instance *instance = builder->instance;
    const struct relaxation *relaxation = builder->relaxation;
    int count = 0;
    for (int timer = GCD_MARK + 1; timer < instance->first_buff; timer++) {
        double merit = 0;
        for (int i = 0; i < instance->count; i++) {
            const struct effect_skill *skill = &instance->skills[i];
            if (skill->timer != timer)
                continue;
            double casts = (double)relaxation->horizon / (double)(skill->cooldown + 1) +
                           (double)skill->charges;
            double bits = 64 - __builtin_clzll((uint64_t)(skill->cooldown + skill->reserve + 1));
            double weight = relaxation->sources[i].hits[0] / relaxation->typical_damage + 0.5;
            weight *= skill->buff != NONE ? 10 : skill_busy(skill) > 0 ? 1 : 0.5;
            merit = fmax(merit, casts * weight / bits);
        }
        candidates[count++] = (struct candidate){timer, 0, merit};
    }
    for (int bit = 0; bit < relaxation->buff_count; bit++)
        if (instance->skills[instance->buffs[relaxation->buffs[bit]]].timer == NONE)
            candidates[count++] = (struct candidate){NONE, bit, INFINITY};
    qsort(candidates, (size_t)count, sizeof *candidates, by_merit);
    return count;
}

static bool choose_tracked(struct builder *builder, int *edge_count) {
    enum { MISSES_MAX = 3 };
    struct candidate *candidates =
        ARENA_NEW(builder->work->scratch, struct candidate, builder->instance->mark_count);
    int count = list_candidates(builder, candidates);
    builder->tracked[GCD_MARK] = true;
    if (!explore(builder, edge_count))
        return false;
    for (int i = 0, misses = 0; i < count && misses < MISSES_MAX; i++) {
        int edges;
        track(builder, candidates[i].timer, candidates[i].bit, true);
        if (explore(builder, &edges)) {
            *edge_count = edges;
        } else {
            track(builder, candidates[i].timer, candidates[i].bit, false);
            misses++;
        }
    }
    return true;
}

static bool all_played(const struct builder *builder, int timer) {
    for (int i = 0; i < builder->instance->count; i++)
        if (builder->instance->skills[i].timer == timer && !is_played(builder, i))
            return false;
    return true;
}

/* A price may go only if the table holds the constraint and plays every skill that pays it. */
static void drop_prices(const struct builder *builder) {
    const struct relaxation *relaxation = builder->relaxation;
    const struct effect_instance *instance = builder->instance;
    struct prices *rest = &builder->table->rest;
    size_t row = (size_t)relaxation->steps * sizeof *rest->all;
    memcpy(rest->all, builder->table->lagrangian->prices.all,
           (size_t)rest->count * sizeof *rest->all);
    for (int i = 0; i < relaxation->lane_count; i++) {
        const struct lane *lane = &relaxation->lanes[i];
        bool held = lane->buff == NONE ? lane->source == NONE
                                       : builder->tracked[instance->first_buff + lane->buff];
        if (held && lane->source != instance->count &&
            (lane->source == NONE || all_played(builder, instance->skills[lane->source].timer)))
            memset(prices_row(relaxation, rest->lanes, i), 0, row);
    }
    for (int i = 0; i < relaxation->stock_count; i++) {
        const struct stock *stock = &relaxation->stocks[i];
        if (stock->sort == STOCK_COMBO ? builder->has_combos
                                       : stock->sort == STOCK_CHARGES &&
                                             builder->tracked[instance->skills[stock->skill].timer])
            memset(prices_row(relaxation, rest->stocks, i), 0, row);
    }
    for (int i = 0; i < relaxation->quota_count; i++)
        if (relaxation->quotas[i].of_timer &&
            builder->tracked[instance->skills[relaxation->quotas[i].skill].timer])
            rest->quotas[i] = 0;
    prices_sum(&(struct pricing){relaxation, rest, .width = 0});
}

static bool has_chain_of(const struct builder *builder, int skill) {
    int timer = builder->instance->skills[skill].timer;
    return timer == NONE || builder->tracked[timer];
}

/* What each cast in the step earns in the table, by the buffs that are up. */
static void fill_rewards(const struct builder *builder, int step, double *rewards) {
    const struct relaxation *relaxation = builder->relaxation;
    for (int i = 0; i < builder->instance->count; i++) {
        double own = prices_row(relaxation, builder->table->lagrangian->rewards, i)[step];
        for (unsigned up = builder->buffs;; up = (up - 1) & builder->buffs) {
            struct pricing pricing = {relaxation, &builder->table->rest, .known = builder->buffs,
                                      .up = up};
            rewards[(unsigned)i << PRICED_BUFFS_MAX | up] =
                own == -INFINITY
                    ? own
                    : prices_reward(&pricing, i, step, 0) - (has_chain_of(builder, i) ? 0 : own);
            if (up == 0)
                break;
        }
    }
    rewards[builder->instance->count << PRICED_BUFFS_MAX] = 0;
}

/* Puts a state after those that casts of no time lead to. They only raise timers, so none loops. */
static void order_from(const struct builder *builder, int state, bool *seen, int *order,
                       int *count) {
    if (seen[state])
        return;
    seen[state] = true;
    for (int i = builder->first_edge[state]; i < builder->first_edge[state + 1]; i++)
        if (builder->edges[i].time == 0)
            order_from(builder, builder->edges[i].state, seen, order, count);
    order[(*count)++] = state;
}

static bool fill(const struct builder *builder) {
    struct arena *scratch = builder->work->scratch;
    int states = builder->table->states.count;
    int steps = builder->relaxation->steps;
    bool *seen = ARENA_ZERO(scratch, bool, states);
    int *order = ARENA_NEW(scratch, int, states);
    double *rewards =
        ARENA_NEW(scratch, double, (builder->instance->count + 1) << PRICED_BUFFS_MAX);
    for (int state = 0, count = 0; state < states; state++)
        order_from(builder, state, seen, order, &count);
    double *values = builder->table->values;
    memset(values + (size_t)steps * (size_t)states, 0, (size_t)states * sizeof *values);
    for (int step = steps - 1; step >= 0; step--) {
        if (!budget_spend(&builder->work->budget,
                          (int64_t)WORK_PER_EDGE * (builder->first_edge[states] + states)))
            return false;
        double *now = values + (size_t)step * (size_t)states;
        int64_t left = steps - step;
        fill_rewards(builder, step, rewards);
        for (int i = 0; i < states; i++) {
            const struct edge *end = builder->edges + builder->first_edge[order[i] + 1];
            double best = 0;
            for (const struct edge *edge = builder->edges + builder->first_edge[order[i]];
                 edge < end; edge++) {
                double value =
                    rewards[edge->reward] + now[time_min(edge->time, left) * states + edge->state];
                best = value > best ? value : best;
            }
            now[order[i]] = best;
        }
    }
    return true;
}

bool joint_table_build(struct joint_table *table, const struct lagrangian *lagrangian,
                       struct work *work, int64_t cells) {
    const struct relaxation *relaxation = &lagrangian->relaxation;
    const struct effect_instance *instance = relaxation->instance;
    struct arena *scratch = work->scratch;
    *table =
        (struct joint_table){.lagrangian = lagrangian,
                             .rest = prices_new(scratch, relaxation),
                             .digits = ARENA_NEW(scratch, struct digit, instance->mark_count + 1),
                             .has_chain = ARENA_NEW(scratch, bool, relaxation->chain_count)};
    struct builder builder = {table,
                              relaxation,
                              instance,
                              work,
                              state_new(scratch, instance),
                              state_new(scratch, instance),
                              .tracked = ARENA_ZERO(scratch, bool, instance->mark_count)};
    int edge_count;
    int most = (int)time_max(1, time_min(cells / (relaxation->steps + 1), STATES_MAX));
    if (relaxation->stride > 1 || !hash_index_open(&table->states, scratch, 1, most) ||
        !choose_tracked(&builder, &edge_count))
        return false;
    builder.edges = ARENA_TRY(scratch, struct edge, edge_count);
    builder.first_edge = ARENA_NEW(scratch, int, most + 1);
    if (!builder.edges || !explore(&builder, &edge_count))
        return false;
    table->values =
        ARENA_TRY(scratch, double, (int64_t)table->states.count *(relaxation->steps + 1));
    for (int chain = 0; chain < relaxation->chain_count; chain++)
        table->has_chain[chain] = has_chain_of(&builder, relaxation->chains[chain].skills[0]);
    drop_prices(&builder);
    if (!table->values || !fill(&builder))
        return false;
    state_reset(instance, builder.from);
    table->root = joint_table_at(table, builder.from);
    /* It can be the looser bound, where it has to leave combos out. */
    return table->root <= lagrangian->root + 2 * lagrangian->margin;
}

double joint_table_at(const struct joint_table *table, const struct effect_state *state) {
    const struct lagrangian *lagrangian = table->lagrangian;
    int64_t key = key_of(table, state);
    int number = hash_index_find(&table->states, &key);
    if (number == HASH_INDEX_NONE)
        return INFINITY;
    double value = table->values[state->time * table->states.count + number];
    double rest = as_double(state->dealt) + 2 * lagrangian->margin +
                  prices_assets(&lagrangian->relaxation, &table->rest, state);
    for (int chain = 0; chain < lagrangian->relaxation.chain_count; chain++)
        rest += table->has_chain[chain] ? 0 : lagrangian_chain(lagrangian, chain, state);
    return value + rest;
}
