/* One rule keeps the bound true: whatever is rounded or left out must favour the player. A cast
 * buys no more than it really takes, and sells no less than it really gives. */
#include "solve/bounds/relaxation.h"

#include <assert.h>
#include <math.h>

/* The most steps, and the most of them for all sources and their priced buffs together. */
enum { STEPS_MAX = 2048, CELLS_MAX = 1 << 17 };

/* Once times must be rounded, more steps than this would only slow the tuning. */
enum { STEPS_PER_CAST = 16 };

struct relaxation_builder {
    struct arena *arena;
    const struct instance *instance;
    struct relaxation *relaxation;
};

/* An interval from the start of a cast. The cast may start as late as the last time of its step, so
 * that is where its exact length is counted from. */
static struct resource_interval bought(const struct relaxation *relaxation, int resource,
                                       int64_t length) {
    return (struct resource_interval){
        resource, 0, relaxation_step(relaxation, length), relaxation->stride - 1, length, 1};
}

/* Which casts exclude one another, and for how long. 0 for a source that takes no part. */
enum rivalry { BY_CAST, BY_GCD, BY_TIMER };

static int64_t length_in(const struct instance *instance, enum rivalry rivalry, int leader,
                         int source) {
    if (source == instance->player.count || leader == instance->player.count)
        return source == leader ? instance->player.swing : 0;
    const struct instance_skill *skill = &instance->player.skills[source];
    if (rivalry != BY_TIMER)
        return rivalry == BY_CAST ? skill->cast : (skill->gcd > 0) * skill_busy(skill);
    if (skill->timer != instance->player.skills[leader].timer)
        return 0;
    return skill->charges > 1 ? skill->cooldown : time_max(skill->cooldown, skill->cast);
}

/* A resource that is there throughout the fight. Combos go by the last one added. */
static void add_open_resource(struct relaxation_builder *builder, enum rivalry rivalry) {
    struct relaxation *relaxation = builder->relaxation;
    int resource = relaxation->combo_resource = relaxation->resource_count++;
    relaxation->has_open_resource = true;
    int users = 0;
    double total = 0;
    for (int i = 0; i < builder->instance->player.count; i++) {
        struct priced_source *source = &relaxation->sources[i];
        int64_t length = length_in(builder->instance, rivalry, NONE, i);
        if (length == 0)
            continue;
        source->intervals[source->interval_count++] = bought(relaxation, resource, length);
        total += (double)time_min(length, relaxation->horizon + 1);
        users++;
    }
    relaxation->resources[resource] = (struct unary_resource){
        rivalry == BY_GCD ? GCD_TIMER : NONE, NONE, NONE, 0, 1, total / users};
}

/* The hits that one copy of a buff boosts all land within its duration. If their sources exclude
 * one another, their intervals cannot overlap, and so fit in that duration and the longest
 * overhang. */
static void add_buff_window(struct relaxation_builder *builder, int bit, enum rivalry rivalry,
                            int leader) {
    const struct instance *instance = builder->instance;
    struct relaxation *relaxation = builder->relaxation;
    struct unary_resource resource = {
        rivalry == BY_GCD ? GCD_TIMER : NONE, relaxation->buffs[bit], leader, 0, 1, 0};
    for (int i = 0; i <= instance->player.count; i++) {
        struct priced_source *source = &relaxation->sources[i];
        int64_t length = length_in(instance, rivalry, leader, i);
        if (length == 0 || !(source->buffs >> bit & 1))
            continue;
        source->windows[bit][source->window_counts[bit]++] =
            bought(relaxation, relaxation->resource_count, length);
        resource.overhang =
            time_max(resource.overhang,
                     length - (i < instance->player.count ? instance->player.skills[i].cast : 0));
        resource.typical =
            fmax(resource.typical, (double)time_min(length, relaxation->horizon + 1));
    }
    if (resource.typical == 0)
        return;
    if (leader != NONE && leader < instance->player.count) {
        resource.width = (double)instance->player.skills[leader].charges;
        resource.timer = resource.width == 1 ? instance->player.skills[leader].timer : NONE;
    }
    /* An auto at the moment when the buff's cast ends comes before the buff. */
    const struct instance_skill *buff =
        &instance->player.skills[instance->player.buffs[resource.buff]];
    struct priced_source *seller = &relaxation->sources[instance->player.buffs[resource.buff]];
    int64_t from = buff->cast + (leader == instance->player.count);
    int64_t to = buff->cast + buff->duration + resource.overhang;
    seller->intervals[seller->interval_count++] =
        (struct resource_interval){relaxation->resource_count,
                                   relaxation_step(relaxation, from),
                                   relaxation_step(relaxation, to + relaxation->stride - 1),
                                   from,
                                   to - from,
                                   -resource.width};
    relaxation->resources[relaxation->resource_count++] = resource;
}

/* Whether it is the first of the skills that share its timer. */
static bool leads_timer(const struct instance *instance, int number) {
    for (int i = 0; i < number; i++)
        if (instance->player.skills[i].timer == instance->player.skills[number].timer)
            return false;
    return instance->player.skills[number].timer != NONE;
}

static void add_resources(struct relaxation_builder *builder) {
    const struct instance *instance = builder->instance;
    /* Where only skills with a GCD take time, its resource implies the other. */
    bool needed[2] = {false, false};
    for (const struct instance_skill *skill = instance->player.skills;
         skill < instance->player.skills + instance->player.count; skill++) {
        needed[BY_CAST] |= skill->cast > 0 && skill->gcd == 0;
        needed[BY_GCD] |= skill->gcd > 0;
    }
    for (enum rivalry rivalry = BY_CAST; rivalry <= BY_GCD; rivalry++) {
        if (needed[rivalry])
            add_open_resource(builder, rivalry);
        for (int bit = 0; needed[rivalry] && bit < builder->relaxation->buff_count; bit++)
            add_buff_window(builder, bit, rivalry, NONE);
    }
    for (int i = 0; i <= instance->player.count; i++)
        for (int bit = 0; bit < builder->relaxation->buff_count; bit++)
            if (i == instance->player.count || leads_timer(instance, i))
                add_buff_window(builder, bit, BY_TIMER, i);
}

/* The least time between two starts of a skill. */
static int64_t own_spacing(const struct instance_skill *skill) {
    return time_max(skill_busy(skill), skill->charges == 1 ? skill->cooldown : 0);
}

/* Past DOT_CHOICES_MAX, a choice counts the most ticks of a range and pays for the fewest. */
static void add_dot(struct relaxation_builder *builder, int number) {
    struct relaxation *relaxation = builder->relaxation;
    const struct instance_skill *skill = &builder->instance->player.skills[number];
    struct priced_source *source = &relaxation->sources[number];
    int64_t most = time_min(skill->ticks, relaxation->horizon / skill->tick);
    int64_t sure = time_min(most, own_spacing(skill) / skill->tick);
    int64_t range = (most - sure + DOT_CHOICES_MAX - 1) / DOT_CHOICES_MAX;
    source->choices = ARENA_ZERO(builder->arena, struct dot_choice, DOT_CHOICES_MAX + 1);
    source->choices[0] = (struct dot_choice){.ticks = sure};
    relaxation->dot_resources[skill->dot] = sure == most ? NONE : relaxation->resource_count;
    if (sure == most)
        return;
    int resource = relaxation->resource_count++;
    relaxation->resources[resource] =
        (struct unary_resource){NONE, NONE, number, 0, 1, (double)(most * skill->tick)};
    source->choices[0].interval = bought(relaxation, resource, own_spacing(skill));
    for (int64_t ticks = sure + 1; ticks <= most; ticks += range)
        source->choices[source->choice_count++] =
            (struct dot_choice){time_min(ticks + range - 1, most), ticks,
                                bought(relaxation, resource, ticks * skill->tick)};
}

static struct reservoir *add_reservoir(struct relaxation_builder *builder, enum reservoir_sort sort,
                                       int skill, double capacity) {
    struct relaxation *relaxation = builder->relaxation;
    struct reservoir *reservoir = &relaxation->reservoirs[relaxation->reservoir_count++];
    *reservoir = (struct reservoir){sort, skill, capacity, 0,
                                    ARENA_ZERO(builder->arena, double, relaxation->steps)};
    return reservoir;
}

/* Draws on the newest reservoir, `at` a time after the start of the cast. */
static void add_draw(struct relaxation *relaxation, int number, int64_t at, double amount) {
    if (amount == 0)
        return;
    struct priced_source *source = &relaxation->sources[number];
    struct reservoir *reservoir = &relaxation->reservoirs[relaxation->reservoir_count - 1];

    assert((size_t)source->draw_count < sizeof source->draws / sizeof *source->draws);
    source->draws[source->draw_count++] = (struct reservoir_draw){
        relaxation->reservoir_count - 1, relaxation_step(relaxation, at), amount};
    reservoir->typical = fmax(reservoir->typical, fabs(amount));
}

/* A rising cost counts as its first, which is its least. */
static void add_pool(struct relaxation_builder *builder) {
    const struct instance *instance = builder->instance;
    struct relaxation *relaxation = builder->relaxation;
    struct reservoir *reservoir =
        add_reservoir(builder, RESERVOIR_POOL, NONE, (double)instance->player.pool);
    for (int i = 0; i < instance->player.count; i++) {
        const struct instance_skill *skill = &instance->player.skills[i];
        add_draw(relaxation, i, 0, (double)skill->cost.first);
        add_draw(relaxation, i, skill->cast, -(double)wide_min(skill->gain, instance->player.pool));
    }
    for (int64_t step = 0, before = 0; instance->player.regen_tick && step < relaxation->steps;
         step++) {
        int64_t credits = ((step + 1) * relaxation->stride - 1) / instance->player.regen_tick;
        reservoir->inflow[step] = (double)(credits - before) * (double)instance->player.regen;
        before = credits;
    }
    if (reservoir->typical == 0) /* nothing draws on it */
        relaxation->reservoir_count--;
}

/* Also adds the combos that follow from it. */
static void add_combo(struct relaxation_builder *builder, int opener) {
    const struct instance *instance = builder->instance;
    struct relaxation *relaxation = builder->relaxation;
    struct cast_chain chain = {ARENA_NEW(builder->arena, int, instance->player.count),
                               .opener = opener};
    bool has_chain = true;
    for (int i = 0; i < instance->player.count; i++) {
        const struct instance_skill *skill = &instance->player.skills[i];
        if (skill->after != opener)
            continue;
        add_combo(builder, i);
        if (!skill->is_seen)
            continue;
        chain.skills[chain.count++] = i;
        has_chain &= skill->timer == NONE;
    }
    if (chain.count == 0)
        return;
    if (has_chain) {
        relaxation->sources[opener].combo = relaxation->chain_count;
        relaxation->chains[relaxation->chain_count++] = chain;
    } else {
        add_reservoir(builder, RESERVOIR_COMBO, opener, 1);
        add_draw(relaxation, opener, instance->player.skills[opener].cast, -1);
    }
    for (int i = 0; i < chain.count; i++) {
        struct priced_source *source = &relaxation->sources[chain.skills[i]];
        source->spacing = has_chain ? relaxation->steps : 0;
        source->times = 1;
        add_draw(relaxation, chain.skills[i], 0, !has_chain);
    }
}

/* Charges flow in evenly, so a cardinality constraint keeps the last one whole. */
static void add_timer(struct relaxation_builder *builder, int leader) {
    const struct instance *instance = builder->instance;
    struct relaxation *relaxation = builder->relaxation;
    const struct instance_skill *first = &instance->player.skills[leader];
    struct cardinality cardinality = {COUNT_TIMER, leader, NEVER, NEVER, NONE};
    bool has_reservoir = first->charges > 1 && first->cooldown > 0;
    struct reservoir *reservoir =
        has_reservoir ? add_reservoir(builder, RESERVOIR_CHARGES, leader, (double)first->charges)
                      : NULL;
    for (int step = 0; reservoir && step < relaxation->steps; step++)
        reservoir->inflow[step] = (double)relaxation->stride / (double)first->cooldown;
    for (int i = leader; i < instance->player.count; i++) {
        if (instance->player.skills[i].timer != first->timer)
            continue;
        if (reservoir)
            add_draw(relaxation, i, 0, 1);
        cardinality.cooldown = time_min(cardinality.cooldown, instance->player.skills[i].cooldown);
        cardinality.shortest = time_min(cardinality.shortest, instance->player.skills[i].cast);
    }
    if (cardinality.cooldown == 0 || (!reservoir && relaxation->stride == 1))
        return;
    for (int i = leader; i < instance->player.count; i++)
        if (instance->player.skills[i].timer == first->timer)
            relaxation->sources[i].cardinalities[relaxation->sources[i].cardinality_count++] =
                relaxation->cardinality_count;
    relaxation->cardinalities[relaxation->cardinality_count++] = cardinality;
}

/* A window holds a fraction of a cooldown, but a buff boosts only whole hits: one of 15 s covers at
 * most two hits of a skill with a cooldown of 12 s. So each cast of the buff also sells that count
 * for each skill with a cooldown, and a boosted hit buys one. Every boosted hit lies in some copy
 * of the buff, so a real plan buys no more than it sells. */
static void add_boost_counts(struct relaxation *relaxation, int bit) {
    const struct instance_fighter *player = &relaxation->instance->player;
    int buff = relaxation->buffs[bit];
    struct priced_source *seller = &relaxation->sources[player->buffs[buff]];
    seller->first_sold = relaxation->cardinality_count;
    for (int i = 0; i < player->count; i++) {
        struct priced_source *source = &relaxation->sources[i];
        if (player->skills[i].timer == NONE || player->skills[i].cooldown == 0 ||
            !(source->buffs >> bit & 1) || source->hits[source->buffs] == 0)
            continue;
        source->boost_counts[bit] = relaxation->cardinality_count;
        relaxation->cardinalities[relaxation->cardinality_count++] =
            (struct cardinality){COUNT_BOOSTS, i, .buff = buff};
        seller->sold_count++;
    }
}

/* If its spacing is less than a step, a cast of the chain stands for as many as fit in one. */
static void add_own_chain(struct relaxation_builder *builder, int number) {
    struct relaxation *relaxation = builder->relaxation;
    const struct instance_skill *skill = &builder->instance->player.skills[number];
    struct priced_source *source = &relaxation->sources[number];
    int64_t spacing = own_spacing(skill);
    assert(spacing > 0 || skill->cooldown > 0); /* or there would be no end of casts */
    int64_t rest = relaxation->stride - 1;
    source->spacing = (int)time_max(1, relaxation_step(relaxation, spacing));
    source->times =
        (double)(spacing > 0 ? rest / spacing + 1 : rest / skill->cooldown + skill->charges);
    relaxation->chains[relaxation->chain_count++] =
        (struct cast_chain){ARENA_COPY(builder->arena, int, &number, 1), 1, .opener = NONE};
}

/* The skills of a timer make one chain, if each blocks all for at least a step. */
static void add_chains(struct relaxation_builder *builder, int leader) {
    const struct instance *instance = builder->instance;
    struct relaxation *relaxation = builder->relaxation;
    struct cast_chain chain = {ARENA_NEW(builder->arena, int, instance->player.count),
                               .opener = NONE};
    bool joined = instance->player.skills[leader].charges == 1;
    for (int i = leader; i < instance->player.count; i++) {
        struct priced_source *source = &relaxation->sources[i];
        if (instance->player.skills[i].timer != instance->player.skills[leader].timer)
            continue;
        chain.skills[chain.count++] = i;
        source->spacing = relaxation_step(relaxation, length_in(instance, BY_TIMER, leader, i));
        source->times = 1;
        joined &= source->spacing > 0;
    }
    if (joined)
        relaxation->chains[relaxation->chain_count++] = chain;
    for (int i = 0; !joined && i < chain.count; i++)
        add_own_chain(builder, chain.skills[i]);
}

static void finish_chain(struct relaxation *relaxation, int number) {
    struct cast_chain *chain = &relaxation->chains[number];
    const struct instance_skill *first = &relaxation->instance->player.skills[chain->skills[0]];
    bool all_have_gcd = first->gcd > 0 && (chain->count == 1 || chain->opener != NONE);
    chain->timer = first->timer;
    chain->gcd_timer = all_have_gcd ? GCD_TIMER : NONE;
    chain->reserve = first->reserve;
    for (int i = 0; i < chain->count; i++)
        relaxation->sources[chain->skills[i]].chain = number;
}

/* A buff without a price counts as always up. So those are priced for which that errs most: the
 * strong ones that are mostly down. */
static void choose_buffs(struct relaxation_builder *builder) {
    const struct instance *instance = builder->instance;
    struct relaxation *relaxation = builder->relaxation;
    bool *taken = ARENA_ZERO(builder->arena, bool, instance->player.buff_count);
    while (relaxation->buff_count < PRICED_BUFFS_MAX &&
           relaxation->buff_count < instance->player.buff_count) {
        int best = NONE;
        double most = -1;
        for (int buff = 0; buff < instance->player.buff_count; buff++) {
            const struct instance_skill *skill =
                &instance->player.skills[instance->player.buffs[buff]];
            double stake = (double)instance->scenario->player.extras[skill->index].effect.buff *
                           (double)(skill->cooldown + 1) /
                           (double)(skill->cooldown + skill->duration);
            if (!taken[buff] && stake > most) {
                best = buff;
                most = stake;
            }
        }
        taken[best] = true;
        relaxation->buffs[relaxation->buff_count++] = best;
    }
}

/* `ends` is room for the ends of all buffs, and has those without a price up. A buff cannot boost
 * its own skill if it is over before that can be cast again. */
static void start_source(struct relaxation_builder *builder, int number, int64_t opens,
                         int64_t *ends) {
    static struct dot_choice no_dot;
    const struct instance *instance = builder->instance;
    struct relaxation *relaxation = builder->relaxation;
    struct priced_source *source = &relaxation->sources[number];
    const struct instance_skill *skill =
        number < instance->player.count ? &instance->player.skills[number] : NULL;
    int64_t latest = relaxation->horizon - (skill ? skill->cast : 0);
    int sold = skill && skill->buff != NONE ? instance->player.count + 3 : 0;
    *source = (struct priced_source){
        .first = relaxation_step(relaxation, opens),
        .last = latest < opens ? -1 : relaxation_step(relaxation, latest),
        .intervals = ARENA_NEW(builder->arena, struct resource_interval, 2 + sold),
        .combo = NONE,
        .busy = skill ? relaxation_step(relaxation, skill_busy(skill)) : 0,
        .choices = &no_dot,
        .choice_count = 1};
    for (int bit = 0; bit < relaxation->buff_count; bit++) {
        bool outlasts =
            skill && skill->buff == relaxation->buffs[bit] && own_spacing(skill) > skill->duration;
        source->boost_counts[bit] = NONE;
        source->buffs |=
            (unsigned)(instance_boosts(instance, relaxation->buffs[bit], number) && !outlasts)
            << bit;
    }
    for (unsigned set = 0; set < 1U << relaxation->buff_count; set++) {
        for (int bit = 0; bit < relaxation->buff_count; bit++)
            ends[relaxation->buffs[bit]] = (set & source->buffs) >> bit & 1;
        source->hits[set] = (double)instance_hit(instance, number, false, ends, 1);
        source->ticks[set] = (double)instance_hit(instance, number, true, ends, 1);
    }
    unsigned all = source->buffs;
    if (source->hits[all] == source->hits[0] && source->ticks[all] == source->ticks[0])
        source->buffs = 0;
}

/* How often a skill could be cast. It weighs the typical values, which only scale steps. */
static double rate_of(const struct instance_skill *skill, int64_t horizon) {
    int64_t spacing =
        time_max(time_max(skill_busy(skill), skill->cooldown), skill->ticks * skill->tick);
    return 1 / (double)time_max(1, time_min(spacing, horizon));
}

static void find_typical_times(struct relaxation *relaxation) {
    const struct instance_fighter *player = &relaxation->instance->player;
    double all = 0;
    double time = 0;
    double casts = 0;
    for (int i = 0; i < player->count; i++) {
        double rate = rate_of(&player->skills[i], relaxation->horizon);
        all += rate;
        time += (double)skill_busy(&player->skills[i]) * rate;
        casts += skill_busy(&player->skills[i]) > 0 ? rate : 0;
    }
    relaxation->typical_time = casts > 0 ? time / casts : 1;
    relaxation->typical_interval = fmin(fmax(relaxation->typical_time, all > 0 ? 1 / all : 1),
                                        (double)relaxation->horizon + 1);
}

static double typical_damage(const struct relaxation *relaxation) {
    const struct instance *instance = relaxation->instance;
    double total = 0;
    double casts = 0;
    for (int i = 0; i < instance->player.count; i++) {
        const struct priced_source *source = &relaxation->sources[i];
        double rate = rate_of(&instance->player.skills[i], relaxation->horizon);
        double damage =
            source->hits[source->buffs] +
            source->ticks[source->buffs] * (double)source->choices[source->choice_count - 1].ticks;
        total += damage * rate;
        casts += damage > 0 ? rate : 0;
    }
    const struct priced_source *autos = &relaxation->sources[instance->player.count];
    return casts > 0 ? total / casts : autos->hits[autos->buffs] + 1;
}

static int64_t choose_stride(const struct relaxation *relaxation) {
    int rows = (relaxation->instance->player.count + 1) * (relaxation->buff_count + 1);
    int64_t least = relaxation->horizon / time_min(STEPS_MAX, CELLS_MAX / rows) + 1;
    if (least == 1)
        return 1;
    return time_max(least, (int64_t)(relaxation->typical_interval / STEPS_PER_CAST));
}

struct relaxation relaxation_new(struct arena *arena, const struct instance *instance,
                                 int64_t horizon, const int64_t *opens, bool counts_boosts) {
    assert(instance->has_known_rules);
    int count = instance->player.count;
    struct relaxation relaxation = {
        .instance = instance,
        .horizon = horizon,
        .resources = ARENA_NEW(arena, struct unary_resource, (count + 3) * (PRICED_BUFFS_MAX + 1)),
        .reservoirs = ARENA_NEW(arena, struct reservoir, 2 * count + 1),
        .cardinalities = ARENA_NEW(arena, struct cardinality, (2 + PRICED_BUFFS_MAX) * count),
        .sources = ARENA_NEW(arena, struct priced_source, count + 1),
        .chains = ARENA_NEW(arena, struct cast_chain, count),
        .dot_resources = ARENA_NEW(arena, int, instance->player.dot_count)};
    struct relaxation_builder builder = {arena, instance, &relaxation};
    choose_buffs(&builder);
    find_typical_times(&relaxation);
    relaxation.stride = choose_stride(&relaxation);
    relaxation.steps = (int)(horizon / relaxation.stride + 1);

    int64_t *ends = ARENA_NEW(arena, int64_t, instance->player.buff_count);
    for (int buff = 0; buff < instance->player.buff_count; buff++)
        ends[buff] = 1;
    for (int i = 0; i <= count; i++)
        start_source(&builder, i, i < count ? opens[i] : 0, ends);
    add_resources(&builder);
    add_pool(&builder);
    for (int i = 0; i < count; i++)
        if (instance->player.skills[i].after == NONE)
            add_combo(&builder, i);
    for (int i = 0; i < count; i++) {
        const struct instance_skill *skill = &instance->player.skills[i];
        struct priced_source *source = &relaxation.sources[i];
        if (skill->dot != NONE)
            add_dot(&builder, i);

        if (skill->uses < NEVER) {
            source->cardinalities[source->cardinality_count++] = relaxation.cardinality_count;
            relaxation.cardinalities[relaxation.cardinality_count++] =
                (struct cardinality){COUNT_USES, i, .buff = NONE};
        }
        if (skill->timer == NONE && source->spacing == 0) {
            add_own_chain(&builder, i);
        } else if (leads_timer(instance, i)) {
            add_timer(&builder, i);
            add_chains(&builder, i);
        }
    }
    for (int chain = 0; chain < relaxation.chain_count; chain++)
        finish_chain(&relaxation, chain);
    for (int bit = 0; counts_boosts && bit < relaxation.buff_count; bit++)
        add_boost_counts(&relaxation, bit);
    relaxation.typical_damage = typical_damage(&relaxation);
    return relaxation;
}

double reservoir_level(const struct relaxation *relaxation, const struct reservoir *reservoir,
                       const struct state *state) {
    if (reservoir->sort == RESERVOIR_POOL)
        return wide_to_double(state->player.pool);
    if (reservoir->sort == RESERVOIR_COMBO)
        return state->player.opener == reservoir->skill;
    const struct instance_skill *skill = &relaxation->instance->player.skills[reservoir->skill];
    return reservoir->capacity -
           (double)time_max(0, state->player.timers[skill->timer] - state->time) /
               (double)skill->cooldown;
}

/* The most hits by `end` of a skill that cannot start before `ready`, and whose timer has all its
 * charges back at `full`. */
static double hits_by(const struct relaxation *relaxation, const struct instance_skill *skill,
                      int64_t ready, int64_t full, int64_t end) {
    int64_t last_start = time_min(end, relaxation->horizon) - skill->cast;
    int64_t room = last_start + skill->reserve - time_max(ready, full);
    int64_t hits = last_start < ready || room < 0 ? 0 : room / skill->cooldown + 1;
    return (double)hits;
}

/* The start of the step leaves the most time before the horizon. */
double cardinality_sold(const struct relaxation *relaxation, const struct cardinality *cardinality,
                        int step) {
    const struct instance_fighter *player = &relaxation->instance->player;
    const struct instance_skill *skill = &player->skills[cardinality->skill];
    const struct instance_skill *buff = &player->skills[player->buffs[cardinality->buff]];
    int64_t start = step * relaxation->stride;
    return hits_by(relaxation, skill, start + (skill->gcd > 0 ? skill_busy(buff) : buff->cast), 0,
                   start + buff->cast + buff->duration);
}

double cardinality_left(const struct relaxation *relaxation, const struct cardinality *cardinality,
                        const struct state *state) {
    const struct instance_skill *skill = &relaxation->instance->player.skills[cardinality->skill];
    const int64_t *timers = state->player.timers;
    if (cardinality->sort == COUNT_USES)
        return (double)(skill->uses - timers[skill->counter]);
    if (cardinality->sort == COUNT_BOOSTS)
        return hits_by(relaxation, skill,
                       time_max(state->time, skill->gcd > 0 ? timers[GCD_TIMER] : 0),
                       timers[skill->timer],
                       timers[relaxation->instance->player.first_buff + cardinality->buff]);
    int64_t room = relaxation->horizon - cardinality->shortest + skill->reserve -
                   time_max(timers[skill->timer], state->time);
    int64_t casts = room < 0 ? 0 : room / cardinality->cooldown + 1;
    return (double)casts;
}
