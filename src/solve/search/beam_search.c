#include "solve/search/beam_search.h"

#include "solve/common/heap.h"
#include "solve/common/method.h"
#include "solve/search/dominance.h"

#include <math.h>

/* Each skill starts as early as it can, which never loses a buff or any resource. There are two
 * exceptions: a dot may also end on each tick of its running copy, and a buff may start at any
 * time. */

/* A narrow search is for a good plan, and a wide one for a bound, so it heeds the drift less. */
enum { NARROW_MAX = 2048 };

enum { HISTORY_BLOCK = 1 << 14, LAYER_MAX = 1 << 16, SKILLS_ROOM = FIGHT_SKILLS_MAX + 1 };

struct history {
    const struct history *before;
    int64_t cast; /* its start times SKILLS_ROOM, plus its skill */
};

/* Its state follows it. */
struct label {
    struct history last; /* with no skill at the start of the fight */
    double bound;
    int64_t casts;
};

struct search {
    struct beam *beam;
    const struct instance *instance;
    struct work *work;
    int64_t horizon;
    double goal;        /* the damage by the horizon that a state must be able to reach */
    double ceiling;     /* above all damage */
    double bound_slope; /* by which a good plan's bound falls in one time of the grid */
    double floor;       /* the least promise that the last cull kept */

    int64_t delay_stride, delays_max, work_per_child;
    bool prunes_by_dominance, starved;

    char *labels;
    int *spare;
    int spare_count, used, capacity;
    struct heap pending;
    struct state **layer; /* the states of the present moment that have been taken */
    int layer_count;
    struct effect_dominance dominance;
    struct history *history;
    int history_left;
    struct history best;
    struct state *idle, *child;
};

static struct label *label_at(const struct search *search, int64_t slot) {
    return (void *)(search->labels +
                    (size_t)slot * (sizeof(struct label) + search->instance->state_size));
}

static struct state *state_of(struct label *label) {
    return (void *)(label + 1);
}

static struct label *label_of(struct state *state) {
    return (struct label *)(void *)state - 1;
}

static void release(struct search *search, const struct label *label) {
    size_t size = sizeof(struct label) + search->instance->state_size;
    search->spare[search->spare_count++] =
        (int)((size_t)((const char *)label - search->labels) / size);
}

static void pass_over(struct search *search, double bound) {
    if (bound > search->beam->best_dropped_bound)
        search->beam->best_dropped_bound = bound;
}

static double bound_of(const struct search *search, const struct state *state) {
    return lagrangian_at(search->beam->bound, state);
}

static void set_goal(struct search *search) {
    const struct instance *instance = search->instance;
    wide least = instance->kills ? instance->hp : wide_add(search->beam->score, 1);
    search->goal = (double)wide_mul(wide_div_up(least, instance->grain), instance->grain);
    if (instance->kills)
        search->horizon = time_min(search->horizon, (int64_t)search->beam->score - 1);
}

/* Bounds fall as time passes, so states of different times are compared with that added back. */
static double priority(const struct search *search, double bound, int64_t time) {
    return bound + search->bound_slope * (double)time;
}

static double priority_of(const struct search *search, const struct heap_entry *entry) {
    return priority(search, label_at(search, entry->item)->bound, entry->key);
}

static bool is_crowded_out(const struct search *search, double bound, int64_t time) {
    return search->pending.count >= search->beam->width &&
           priority(search, bound, time) <= search->floor;
}

/* Quickselect: puts the `count` pending labels with the most promise first. */
static void select_best(struct search *search, int count) {
    struct heap_entry *entries = search->pending.entries;
    for (int low = 0, high = search->pending.count - 1; low < high;) {
        double pivot = priority_of(search, &entries[(low + high) / 2]);
        int left = low;
        int right = high;
        while (left <= right) {
            while (priority_of(search, &entries[left]) > pivot)
                left++;
            while (priority_of(search, &entries[right]) < pivot)
                right--;
            if (left <= right) {
                struct heap_entry entry = entries[left];
                entries[left++] = entries[right];
                entries[right--] = entry;
            }
        }
        low = count >= left ? left : count > right ? high : low;
        high = count <= right ? right : high;
    }
}

static void cull(struct search *search) {
    int count = search->pending.count;
    int width = search->beam->width;
    select_best(search, width);
    search->floor = priority_of(search, &search->pending.entries[width]);
    for (int i = width; i < count; i++) {
        const struct label *label = label_at(search, search->pending.entries[i].item);
        pass_over(search, label->bound);
        release(search, label);
    }
    search->pending.count = 0;
    for (int i = 0; i < width; i++)
        heap_push(&search->pending, search->pending.entries[i]);
    budget_spend(&search->work->budget, 40 * (int64_t)count);
}

/* Within a moment, the most damage comes first, and then the best bound. */
static void push(struct search *search, struct label label, const struct state *state) {
    if (is_crowded_out(search, label.bound, state->time) ||
        (search->spare_count == 0 && search->used == search->capacity)) {
        pass_over(search, label.bound);
        return;
    }
    int slot = search->spare_count ? search->spare[--search->spare_count] : search->used++;
    *label_at(search, slot) = label;
    state_copy(search->instance, state_of(label_at(search, slot)), state);
    double scale = 1 / ((label.bound > search->ceiling ? label.bound : search->ceiling) + 1);
    int64_t rank = (int64_t)(wide_to_double(state->dealt) * scale * 0x1p32) << 30 |
                   (int64_t)(label.bound * scale * 0x1p29);
    heap_push(&search->pending, (struct heap_entry){state->time, -rank, slot});
    budget_spend(&search->work->budget, search->pending.count < 4096 ? 160 : 300);
    if (search->pending.count >= 2 * search->beam->width)
        cull(search);
}

/* Takes the state's score if it is the best, and queues it for when a skill is next ready. */
static void consider(struct search *search, struct label label, struct state *state) {
    const struct instance *instance = search->instance;
    struct beam *beam = search->beam;
    wide score = state_score(instance, state, search->horizon);
    if (instance->kills ? score < beam->score : score > beam->score) {
        beam->score = score;
        beam->improved = true;
        search->best = label.last;
        set_goal(search);
    }
    int64_t next = NEVER;
    for (int i = 0; i < instance->player.count && next > state->time; i++) {
        int64_t ready = state_ready(state, &instance->player.skills[i]);
        next = ready + instance->player.skills[i].cast <= search->horizon ? time_min(next, ready)
                                                                          : next;
    }
    if (next == NEVER)
        return;
    state_wait(instance, state, next);
    label.bound = bound_of(search, state);
    if (label.bound >= search->goal && label.casts >= FIGHT_STEPS_MAX)
        pass_over(search, label.bound);
    else if (label.bound >= search->goal)
        push(search, label, state);
}

static void try_cast(struct search *search, struct label parent, const struct state *state,
                     int skill, int64_t start) {
    parent.last.cast = start * SKILLS_ROOM + skill;

    parent.casts++;
    state_copy(search->instance, search->child, state);
    state_cast(search->instance, search->child, skill, start);
    budget_spend(&search->work->budget, search->work_per_child);
    consider(search, parent, search->child);
}

/* The next start at which the skill may do better than at `start`, or NEVER. */
static int64_t next_start(const struct search *search, const struct state *state, int number,
                          int64_t start) {
    const struct instance_skill *skill = &search->instance->player.skills[number];
    int64_t end = start + skill->cast;
    if (skill->buff != NONE && end + skill->duration < search->horizon)
        return start + 1;
    if (skill->dot == NONE)
        return NEVER;
    const struct running_dot *dot = &state_dots(search->instance, state)[skill->dot];
    int64_t tick = dot->next + dot_ticks_by(dot, skill->tick, end) * skill->tick;
    return tick <= dot->last ? tick - skill->cast : NEVER;
}

/* A narrow search tries only some of the later starts. */
static void try_delays(struct search *search, struct label parent, const struct state *state,
                       int number, int64_t start) {
    const struct instance *instance = search->instance;
    int64_t cast = instance->player.skills[number].cast;
    for (int64_t tried = 0;; tried++) {
        int64_t next = next_start(search, state, number, start);
        if (next + cast > search->horizon)
            return;
        if (tried == 0)
            state_copy(instance, search->idle, state);
        state_wait(instance, search->idle, next);
        double bound = bound_of(search, search->idle);
        if (bound < search->goal)
            return;
        start = next == start + 1 && instance->player.skills[number].buff != NONE
                    ? start + search->delay_stride
                    : next;
        bool stops = !budget_spend(&search->work->budget, search->work_per_child) ||
                     tried == search->delays_max || is_crowded_out(search, bound, next);
        if (stops || start != next)
            pass_over(search, bound);
        if (stops || start + cast > search->horizon)
            return;
        try_cast(search, parent, search->idle, number, start);
    }
}

static void expand(struct search *search, struct state *state) {
    struct label parent = *label_of(state);
    if (search->history_left == 0) {
        int count = search->beam->width < 64 ? HISTORY_BLOCK / 32 : HISTORY_BLOCK;
        search->history = ARENA_TRY(search->work->scratch, struct history, count);
        search->history_left = search->history ? count : 0;
    }
    search->starved = !search->history;
    if (search->starved) {
        pass_over(search, parent.bound);
        return;
    }
    struct history *own = &search->history[--search->history_left];
    *own = parent.last;
    parent.last.before = own;
    for (int skill = 0; skill < search->instance->player.count; skill++) {
        int64_t start = state_earliest(search->instance, state, skill, search->horizon);
        if (start == NEVER)
            continue;
        try_cast(search, parent, state, skill, start);
        try_delays(search, parent, state, skill, start);
    }
}

static bool may_go_on(struct search *search) {
    return !search->starved && budget_spend(&search->work->budget, 0);
}

/* Casts of no time add to the moment that is being searched, so it comes in batches. */
static void search_moment(struct search *search) {
    int64_t time = search->pending.entries[0].key;
    search->layer_count = 0;
    while (search->pending.count > 0 && search->pending.entries[0].key == time &&
           may_go_on(search)) {
        int from = search->layer_count;
        int to = from;
        while (search->pending.count > 0 && search->pending.entries[0].key == time)
            search->layer[to++] = state_of(label_at(search, heap_pop(&search->pending).item));
        if (from == 0)
            effect_dominance_start(&search->dominance, search->layer, to);
        for (int i = from; i < to; i++) {
            struct state *state = search->layer[i];
            bool lives = label_of(state)->bound >= search->goal && time <= search->horizon;
            if (lives && !may_go_on(search)) {
                pass_over(search, label_of(state)->bound);
                lives = false;
            }
            if (lives &&
                (!search->prunes_by_dominance ||
                 effect_dominance_admit(&search->dominance, state, &search->work->budget))) {
                search->layer[search->layer_count++] = state;
                expand(search, state);
            } else {
                release(search, label_of(state));
            }
        }
    }
    for (int i = 0; i < search->layer_count; i++)
        release(search, label_of(search->layer[i]));
}

static struct schedule schedule_of(struct arena *arena, const struct history *last) {
    struct schedule schedule = {0};
    for (const struct history *cast = last; cast->before; cast = cast->before)
        schedule.count++;
    schedule.casts = ARENA_NEW(arena, struct timed_cast, schedule.count);
    for (int i = schedule.count - 1; i >= 0; i--, last = last->before)
        schedule.casts[i] =
            (struct timed_cast){(int)(last->cast % SKILLS_ROOM), last->cast / SKILLS_ROOM};
    return schedule;
}

static bool open_search(struct search *search) {
    struct arena *scratch = search->work->scratch;
    const struct instance *instance = search->instance;
    search->idle = state_new(scratch, instance);
    search->child = state_new(scratch, instance);
    search->labels =
        arena_try(scratch, (size_t)search->capacity, sizeof(struct label) + instance->state_size);
    search->spare = ARENA_TRY(scratch, int, search->capacity);
    search->layer = ARENA_TRY(scratch, struct state *, search->capacity);
    search->pending.entries = ARENA_TRY(scratch, struct heap_entry, 2 * search->beam->width);
    return search->labels && search->spare && search->layer && search->pending.entries &&
           effect_dominance_open(&search->dominance, scratch, instance, search->horizon,
                                 search->capacity < LAYER_MAX ? search->capacity : LAYER_MAX);
}

bool beam_search(struct beam *beam, struct work *work) {
    const struct relaxation *relaxation = &beam->bound->relaxation;
    const struct instance *instance = relaxation->instance;
    struct arena_mark mark = arena_mark(work->scratch);
    struct search search = {
        .beam = beam,
        .instance = instance,
        .work = work,
        .horizon = relaxation->horizon,
        .ceiling = 2 * beam->bound->root,
        .floor = -INFINITY,
        .delay_stride = time_max(1, (int64_t)(relaxation->typical_time * 16 / beam->width)),
        .delays_max = instance->player.dot_count * DOT_CHOICES_MAX + beam->width / 4,
        .work_per_child = 110 + 4 * (relaxation->resource_count + instance->player.count) +
                          10 * relaxation->reservoir_count + 50 * instance->player.dot_count +
                          30 * (instance->player.swing > 0) + 3 * instance->hit_work,
        .prunes_by_dominance = method_is_on(work, "effects/dominance"),
        .capacity = 3 * beam->width + 64};
    beam->improved = false;
    beam->best_dropped_bound = -INFINITY;
    bool opened = open_search(&search);
    if (opened) {
        set_goal(&search);
        search.bound_slope = (beam->width <= NARROW_MAX ? 1.7 : 0.5) *
                             fmax(0, bound_of(&search, search.child) - search.goal) /
                             (double)(search.horizon + 1);
        consider(&search, (struct label){0}, search.child);
    }
    while (search.pending.count > 0 && may_go_on(&search))
        search_moment(&search);
    for (int i = 0; i < search.pending.count; i++)
        pass_over(&search, label_at(&search, search.pending.entries[i].item)->bound);
    if (beam->best_dropped_bound < search.goal)
        beam->best_dropped_bound = -INFINITY;
    if (beam->improved)
        beam->schedule = schedule_of(work->keep, &search.best);
    arena_release(work->scratch, mark);
    return opened && !search.starved;
}
