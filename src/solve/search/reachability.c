/* Without a clock, states repeat. A label-correcting search keeps the most damage for each, and
 * if it ends below the HP, nothing kills. The real rules often have too many states, so it runs
 * in turn:
 * - on a relaxation in which nothing takes time, buffs never end and any regen fills the pool;
 * - on the same with time, on ever finer grids;
 * - on the real rules. */
#include "solve/search/reachability.h"

#include "solve/common/hash_index.h"
#include "solve/common/heap.h"
#include "solve/common/method.h"

enum { FIRST_CAPACITY = 256, CAPACITY_MAX = 1 << 20 };

/* The first coarse grid has a step as long as the shortest buff, and each is so many times finer
 * than the one before. The last is the real grid, where the relaxation still has far fewer states.
 */
enum { COARSE_FACTOR = 4 };

struct explorer {
    const struct instance *instance;
    struct work *work;
    bool waits;
    struct hash_index seen;
    char *states; /* the one with the most damage, for each key */
    bool *queued;
    struct heap queue;
    wide most;
};

static struct state *state_at(const struct explorer *explorer, int64_t number) {
    return (void *)(explorer->states + (size_t)number * explorer->instance->state_size);
}

static bool make_room(struct explorer *explorer, int capacity) {
    if (capacity > CAPACITY_MAX)
        return false;
    struct arena *scratch = explorer->work->scratch;
    size_t size = explorer->instance->state_size;
    char *states = arena_try(scratch, (size_t)capacity, size);
    bool *queued = ARENA_TRY(scratch, bool, capacity);
    struct heap_entry *entries = ARENA_TRY(scratch, struct heap_entry, capacity);
    if (!states || !queued || !entries)
        return false;
    if (explorer->states) {
        memcpy(states, explorer->states, (size_t)explorer->seen.count * size);
        memcpy(queued, explorer->queued, (size_t)explorer->seen.count);
        memcpy(entries, explorer->queue.entries, (size_t)explorer->queue.count * sizeof *entries);
    }
    bool first = !explorer->states;
    explorer->states = states;
    explorer->queued = queued;
    explorer->queue.entries = entries;
    return first
               ? hash_index_open(&explorer->seen, scratch, explorer->instance->key_width, capacity)
               : hash_index_grow(&explorer->seen, scratch, capacity);
}

/* All instances that `without_time` gives, and only they, fold their dots. */
static bool is_relaxed(const struct instance *instance) {
    return instance->folds_dots;
}

/* In a relaxation, a wait loses nothing but buffs. So with none up, it may as well outlast all. */
static void wait_out_timers(const struct instance *instance, struct state *state) {
    const int64_t *timers = state->player.timers;
    int64_t until = state->time;
    for (int i = instance->player.first_buff; i < instance->player.first_counter; i++)
        if (timers[i] >= state->time)
            return;
    for (int i = 0; i < instance->player.first_buff; i++)
        until = time_max(until, timers[i]);
    state_wait(instance, state, until);
}

/* False if the state kills, or the work or memory runs out. The fullest pools are taken first. */
static bool visit(struct explorer *explorer, struct state *state) {
    struct hash_index *seen = &explorer->seen;
    if (state->dealt >= explorer->instance->hp ||
        !budget_spend(&explorer->work->budget,
                      100 + 8 * (int64_t)seen->width + 2 * explorer->instance->hit_work) ||
        (seen->count == seen->capacity && !make_room(explorer, 4 * seen->capacity)))
        return false;
    int fresh = seen->count;
    if (is_relaxed(explorer->instance))
        wait_out_timers(explorer->instance, state);
    int64_t time = state->time;
    state_normalise(explorer->instance, state);
    state_write_key(explorer->instance, state, hash_index_key(seen, fresh));
    int number = hash_index_add(seen, hash_index_key(seen, fresh));
    if (number != fresh && state_at(explorer, number)->dealt >= state->dealt)
        return true;
    state_copy(explorer->instance, state_at(explorer, number), state);
    explorer->most = wide_max(explorer->most, state->dealt);
    if (number == fresh || !explorer->queued[number])
        heap_push(&explorer->queue,
                  (struct heap_entry){-(int64_t)wide_min(state->player.pool, NEVER), time, number});
    explorer->queued[number] = true;
    return true;
}

/* Under the real rules, a skill starts now or after a step of waiting. In a relaxation it starts as
 * early as it can, and only a buff is worth waiting for. */
static bool visit_next(struct explorer *explorer, struct state *from, struct state *to) {
    const struct instance *instance = explorer->instance;
    int64_t wake = is_relaxed(instance) ? NEVER : from->time;
    for (int skill = 0; skill < instance->player.count; skill++) {
        const struct instance_skill *spec = &instance->player.skills[skill];
        int64_t limit = is_relaxed(instance) ? NEVER - 1 : from->time + spec->cast;
        int64_t start = state_earliest(instance, from, skill, limit);
        if (start == NEVER)
            continue;
        if (spec->buff != NONE)
            wake = time_min(wake, start);
        state_copy(instance, to, from);
        state_cast(instance, to, skill, start);
        if (!visit(explorer, to))
            return false;
    }
    if (!explorer->waits || wake == NEVER)
        return true;
    state_wait(instance, from, time_max(wake, from->time + 1));
    return visit(explorer, from);
}

static bool stays_below_hp(const struct instance *instance, struct work *work, bool waits) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct explorer explorer = {instance, work, .waits = waits};
    struct state *from = state_new(work->scratch, instance);
    struct state *to = state_new(work->scratch, instance);
    bool below = make_room(&explorer, FIRST_CAPACITY) && visit(&explorer, from);
    while (below && explorer.queue.count > 0) {
        int64_t number = heap_pop(&explorer.queue).item;
        explorer.queued[number] = false;
        state_copy(instance, from, state_at(&explorer, number));
        below = visit_next(&explorer, from, to);
    }
    arena_release(work->scratch, mark);
    return below;
}

static struct instance without_time(struct arena *arena, const struct instance *instance) {
    struct instance relaxed = *instance;
    relaxed.player.skills =
        ARENA_COPY(arena, struct instance_skill, instance->player.skills, instance->player.count);
    relaxed.folds_dots = true;
    relaxed.period = 1;
    relaxed.player.regen = relaxed.player.regen_tick = 0;
    relaxed.player.start_pool =
        instance->player.regen > 0 ? instance->player.pool : instance->player.start_pool;
    for (struct instance_skill *skill = relaxed.player.skills;
         skill < relaxed.player.skills + relaxed.player.count; skill++) {
        skill->cast = skill->gcd = skill->cooldown = skill->reserve = 0;
        if (instance->player.regen > 0)
            skill->gain = instance->player.pool;
    }
    return relaxed;
}

/* Puts time back into `without_time`, in steps of `unit`. Casts and timers are rounded down, and
 * the ends of buffs up, so a real plan with its starts rounded down is legal and loses no buff. */
static struct instance on_coarse_grid(struct arena *arena, const struct instance *instance,
                                      int64_t unit) {
    struct instance coarse = without_time(arena, instance);
    for (int i = 0; i < coarse.player.count; i++) {
        const struct instance_skill *real = &instance->player.skills[i];
        struct instance_skill *skill = &coarse.player.skills[i];
        skill->cast = real->cast / unit;
        skill->gcd = real->gcd / unit;
        skill->cooldown = real->cooldown / unit;
        skill->reserve = (int64_t)wide_min((wide)(real->charges - 1) * skill->cooldown, NEVER);
        skill->duration = (real->cast + real->duration + unit - 1) / unit - skill->cast;
    }
    return coarse;
}

/* Without buffs, waiting costs nothing, so time would add little to the first relaxation. */
static bool stays_below_on_coarse_grids(const struct instance *instance, struct work *work) {
    const struct instance_fighter *player = &instance->player;
    if (player->buff_count == 0 || !method_is_on(work, "effects/coarse-reachability"))
        return false;
    int64_t unit = NEVER;
    for (int buff = 0; buff < player->buff_count; buff++)
        unit = time_min(unit, player->skills[player->buffs[buff]].duration);
    for (;; unit = time_max(1, unit / COARSE_FACTOR)) {
        struct instance coarse = on_coarse_grid(work->scratch, instance, unit);
        if (stays_below_hp(&coarse, work, true))
            return true;
        if (unit == 1)
            return false;
    }
}

/* Limits that need no search: each skill at its best, as often as its uses or the pool allow. */
static bool find_plain_limit(const struct instance *instance, struct result *result) {
    bool refills = instance->player.regen > 0;
    for (int i = 0; i < instance->player.count; i++)
        refills |= instance->player.skills[i].gain > 0;
    wide by_uses = 0;
    wide free = 0;
    wide paid = 0;
    for (int i = 0; i < instance->player.count; i++) {
        const struct instance_skill *skill = &instance->player.skills[i];
        wide damage = wide_add(instance_best_hit(instance, i, false),
                               wide_mul(instance_best_hit(instance, i, true), skill->ticks));
        wide all = wide_mul(damage, skill->uses == NEVER ? WIDE_MAX : skill->uses);
        wide product = wide_mul(damage, instance->player.start_pool);
        by_uses = wide_add(by_uses, all);
        if (refills || skill->cost.first == 0 || product == WIDE_MAX)
            free = wide_add(free, all);
        else
            paid = wide_max(paid, product / skill->cost.first);
    }
    wide by_pool = wide_add(free, paid);
    if (wide_min(by_uses, by_pool) >= instance->hp)
        return false;
    result->amount = wide_min(by_uses, by_pool) / instance->grain * instance->grain;
    result->obstacle = by_uses == 0         ? OBSTACLE_NO_DAMAGE
                       : by_uses <= by_pool ? OBSTACLE_USES
                                            : OBSTACLE_POOL;
    return true;
}

/* The instance cuts a dot off at the limit on a fight, which is not for ever. */
static bool has_endless_dot(const struct instance *instance) {
    for (int i = 0; i < instance->player.count; i++)
        if (instance->player.skills[i].ticks * instance->player.skills[i].tick > instance->limit)
            return true;
    return false;
}

/* It cuts a buff off there too, which only the relaxation without time does not notice. */
static bool has_endless_buff(const struct instance *instance) {
    for (int i = 0; i < instance->player.count; i++)
        if (instance->player.skills[i].duration > instance->limit)
            return true;
    return false;
}

/* The cheapest search comes first. The relaxations know no autos. */
static bool meets_dead_end(const struct instance *instance, struct work *work) {
    bool can_relax = instance->player.swing == 0;
    struct instance relaxed = without_time(work->scratch, instance);
    if (can_relax && stays_below_hp(&relaxed, work, false))
        return true;
    if (has_endless_buff(instance))
        return false;
    if (can_relax && stays_below_on_coarse_grids(instance, work))
        return true;
    return stays_below_hp(instance, work, true);
}

bool reachability_refute(const struct instance *instance, struct work *work,
                         struct result *result) {
    if (!instance->has_known_rules || has_endless_dot(instance))
        return false;
    if (instance->player.swing == 0 && find_plain_limit(instance, result))
        return true;
    bool refuted = meets_dead_end(instance, work);
    result->obstacle = refuted ? OBSTACLE_DEAD_END : OBSTACLE_NONE;
    return refuted;
}
