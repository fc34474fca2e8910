/* Each skill starts as early as it can, which never loses a buff or any resource. There are two
 * exceptions: a dot may also end on each tick of its running copy, and a buff may start at any
 * time. On a fine grid, buff_starts.h chooses among those. */
#include "solve/search/beam_search.h"

#include "solve/common/method.h"
#include "solve/search/dominance.h"
#include "solve/search/label_search.h"

#include <math.h>

/* A narrow search is for a good plan, so it favours the labels that have come far. A wide one is
 * for a bound, so it goes more by the bounds alone. The slopes are in units of the root's gap,
 * spread over the fight. */
enum { NARROW_MAX = 2048 };
#define NARROW_SLOPE 1.7
#define WIDE_SLOPE 0.5

enum {
    CAST_APART_WIDTH = 16,  /* at this width, the starts tried for a buff are a cast apart */
    FINE_STEPS = 16,        /* in a typical cast, from which a grid counts as fine */
    STRETCHES_PER_CAST = 2, /* more starts would tighten bounds less than they add labels */
    WIDTH_PER_DELAY = 4,    /* so that the delays of one cast cannot fill the beam */
    SPARE_LABELS = 64,      /* for the present moment of a very narrow search */
    CACHED_WIDTH = 2048,    /* the labels of a wider beam outgrow a processor's cache */

    REDUCED_COST_WORK = 12,
    TAKE_WORK = 90,
    UNCACHED_TAKE_WORK = 230,
};

/* Its state follows it, and then any clocks of its buffs. */
struct label {
    struct trail last;
    double bound;
    int64_t casts;
    struct timed_cast lacking; /* see buff_clocks_cast; its skill is NONE if the plan is real */
};
_Static_assert(sizeof(struct label) % _Alignof(struct state) == 0, "its state is aligned");

struct search {
    struct schedule_beam *beam;
    const struct instance *instance;
    struct budget *budget;
    int64_t horizon;
    double goal;    /* the damage by the horizon that a state must be able to reach */
    double ceiling; /* above all damage */
    int64_t delay_stride, delays_max, work_per_child;
    int clock_count; /* one for each buff if a cast stands for several starts, or else 0 */
    int64_t stretch; /* the most starts that one cast of a buff stands for */
    bool uses_reduced_costs;
    size_t label_size;
    struct effect_dominance dominance;
    struct trail best;
    struct state *idle;
    struct label *child;
    struct label_search labels;
};

static const struct state *state_of(const struct label *label) {
    return (const void *)(label + 1);
}

static struct state *child_state(const struct search *search) {
    return (void *)(search->child + 1);
}

static struct buff_clock *clocks_of(const struct search *search, const struct label *label) {
    return (void *)((char *)(label + 1) + search->instance->state_size);
}

static double bound_of(const struct search *search, const struct state *state) {
    return lagrangian_at(search->beam->bound, state);
}

static bool is_promising(const struct search *search, double bound) {
    return bound >= search->goal &&
           (!search->beam->only_bounds || bound > search->labels.best_dropped_bound);
}

/* All damage is a multiple of the grain, so a better plan must reach the next one. */
static void set_goal(struct search *search) {
    const struct instance *instance = search->instance;
    wide least = instance->kills ? instance->hp : wide_add(search->beam->score, 1);
    search->goal = (double)wide_mul(wide_div_up(least, instance->grain), instance->grain);
    if (instance->kills)
        search->horizon = time_min(search->horizon, (int64_t)search->beam->score - 1);
}

/* The most damage comes first, since only such a state can dominate; then the best bound. */
static int64_t order_of(const struct search *search, const struct label *label) {
    double scale = 1 / ((label->bound > search->ceiling ? label->bound : search->ceiling) + 1);
    return -((int64_t)(wide_to_double(state_of(label)->dealt) * scale * 0x1p32) << 30 |
             (int64_t)(label->bound * scale * 0x1p29));
}

static wide merit_of(const struct search *search, wide score) {
    return search->instance->kills ? -score : score;
}

static void take_score(struct search *search, const struct label *label) {
    struct schedule_beam *beam = search->beam;
    wide score = state_score(search->instance, state_of(label), search->horizon);
    if (merit_of(search, score) <= merit_of(search, beam->score))
        return;
    if (label->lacking.skill != NONE) {
        buff_starts_want(beam->starts, label->lacking, merit_of(search, score));
    } else {
        beam->score = score;
        beam->improved = true;
        search->best = label->last;
        set_goal(search);
    }
}

/* The first time at which the timers allow a cast that ends by the horizon, or NEVER. */
static int64_t next_ready(const struct search *search, const struct state *state) {
    const struct instance_fighter *player = &search->instance->player;
    int64_t next = NEVER;
    for (int i = 0; i < player->count && next > state->time; i++) {
        int64_t ready = state_ready(state, &player->skills[i]);
        if (ready + player->skills[i].cast <= search->horizon)
            next = time_min(next, ready);
    }
    return next;
}

/* Takes the child's score if it is the best, and queues it for when a skill is next ready. */
static void consider_child(struct search *search) {
    struct label *label = search->child;
    struct state *state = child_state(search);
    take_score(search, label);
    int64_t next = next_ready(search, state);
    if (next == NEVER)
        return;
    state_wait(search->instance, state, next);
    label->bound = bound_of(search, state);
    if (!is_promising(search, label->bound))
        return;
    if (label->casts >= FIGHT_STEPS_MAX)
        label_search_drop(&search->labels, label->bound);
    else
        label_search_push(&search->labels, label,
                          (struct label_rank){next, order_of(search, label), label->bound});
}

/* The next start at which the skill may do better than at `start`, or NEVER. A buff that lasts to
 * the horizon gains nothing by waiting. */
static int64_t next_start(const struct search *search, const struct state *state, int number,
                          int64_t start) {
    const struct instance_skill *skill = &search->instance->player.skills[number];
    int64_t end = start + skill->cast;
    int64_t next = NEVER;
    if (skill->buff != NONE && end + skill->duration < search->horizon) {
        if (search->clock_count == 0)
            return start + 1;
        if (buff_starts_are_settled(search->instance, state, start, search->horizon))
            return NEVER;
        next = time_min(start + search->stretch,
                        buff_starts_next(search->beam->starts, number, start));
    }
    if (skill->dot == NONE)
        return next;
    const struct running_dot *dot = &state_dots(search->instance, state)[skill->dot];
    int64_t tick = dot->next + dot_ticks_by(dot, skill->tick, end) * skill->tick;
    return tick <= dot->last ? time_min(next, tick - skill->cast) : next;
}

/* `state` is the parent's, or that after a wait. The cast stands for all starts before `next`. */
static void try_cast(struct search *search, const struct label *parent, const struct state *state,
                     struct timed_cast cast, int64_t next) {
    struct label *child = search->child;
    child->last = trail_after(child->last.before, cast.skill, cast.start);
    state_copy(search->instance, child_state(search), state);
    if (search->clock_count > 0) {
        child->lacking = parent->lacking;
        memcpy(clocks_of(search, child), clocks_of(search, parent),
               (size_t)search->clock_count * sizeof(struct buff_clock));
        buff_clocks_cast(search->instance, child_state(search), clocks_of(search, child), cast,
                         next == NEVER ? cast.start : next - 1, &child->lacking);
    } else {
        state_cast(search->instance, child_state(search), cast.skill, cast.start);
    }
    budget_spend(search->budget, search->work_per_child);
    consider_child(search);
}

/* A buff that stands for several starts gets none: the reduced cost holds only for the first. */
static double reduced_cost(const struct search *search, const struct label *label,
                           struct timed_cast cast) {
    if (!search->uses_reduced_costs ||
        (search->clock_count > 0 && search->instance->player.skills[cast.skill].buff != NONE))
        return 0;
    budget_spend(search->budget, REDUCED_COST_WORK);
    return lagrangian_reduced_cost(search->beam->bound, state_of(label), cast.skill, cast.start);
}

static bool may_wait(const struct search *search, const struct label *label, int64_t until) {
    const struct lagrangian *bound = search->beam->bound;
    return !search->uses_reduced_costs ||
           is_promising(search, label->bound - prices_idle(&bound->relaxation, &bound->prices,
                                                           state_of(label), until));
}

/* A narrow search tries only some of the later starts. The bound of waiting until one of them holds
 * for all later ones too, and so stands for those that are left out. */
static void try_starts(struct search *search, const struct label *parent, struct timed_cast cast) {
    const struct instance *instance = search->instance;
    const struct instance_skill *skill = &instance->player.skills[cast.skill];
    const struct state *state = state_of(parent);
    for (int64_t tried = 0;; tried++) {
        int64_t next = next_start(search, state_of(parent), cast.skill, cast.start);
        if (is_promising(search, parent->bound - reduced_cost(search, parent, cast)))
            try_cast(search, parent, state, cast, next);
        if (next + skill->cast > search->horizon || !may_wait(search, parent, next))
            return;
        if (tried == 0)
            state_copy(instance, search->idle, state);
        state = search->idle;
        state_wait(instance, search->idle, next);
        double bound = bound_of(search, state);
        if (!is_promising(search, bound))
            return;
        cast.start = skill->buff != NONE ? time_max(next, cast.start + search->delay_stride) : next;
        bool stops = !budget_spend(search->budget, search->work_per_child) ||
                     tried == search->delays_max ||
                     label_search_is_crowded(&search->labels, next, bound);
        if (stops || cast.start != next)
            label_search_drop(&search->labels, bound);
        if (stops || cast.start + skill->cast > search->horizon)
            return;
    }
}

static void extend(void *context, const void *parent, const struct trail *trail) {
    struct search *search = context;
    const struct label *label = parent;
    search->child->last.before = trail;
    search->child->casts = label->casts + 1;
    for (int skill = 0; skill < search->instance->player.count; skill++) {
        int64_t start = state_earliest(search->instance, state_of(label), skill, search->horizon);
        if (start != NEVER)
            try_starts(search, label, (struct timed_cast){skill, start});
    }
}

static bool can_improve(const void *context, const void *pending) {
    const struct search *search = context;
    const struct label *label = pending;
    return is_promising(search, label->bound) && state_of(label)->time <= search->horizon;
}

static void measure(const void *context, const void *label, int64_t *measures) {
    const struct search *search = context;
    effect_dominance_measure(&search->dominance, state_of(label), measures);
    if (search->clock_count > 0)
        buff_clocks_measure(search->instance, state_of(label), clocks_of(search, label),
                            search->dominance.horizon, measures + search->dominance.width);
}

static bool confirm(const void *context, const void *kept, const void *label) {
    const struct search *search = context;
    return effect_dominance_confirm(&search->dominance, state_of(kept), state_of(label));
}

/* The child must be the start of the fight. */
static struct label_rules rules_of(struct search *search, const struct work *work) {
    int width = search->beam->width;
    double slope = width <= NARROW_MAX ? NARROW_SLOPE : WIDE_SLOPE;
    double gap = fmax(0, bound_of(search, child_state(search)) - search->goal);
    return (struct label_rules){
        .context = search,
        .label_size = search->label_size,
        .can_improve = can_improve,
        .extend = extend,
        .dominance = {search, search->dominance.width + MEASURES_PER_CLOCK * search->clock_count,
                      method_is_on(work, "effects/dominance") ? measure : NULL, confirm,
                      search->dominance.measure_work, search->dominance.compare_work},
        .capacity = 3 * width + SPARE_LABELS,
        .pending_width = width,
        .bound_slope = search->beam->only_bounds ? 0 : slope * gap / (double)(search->horizon + 1),
        .take_work = width <= CACHED_WIDTH ? TAKE_WORK : UNCACHED_TAKE_WORK};
}

/* Of casting, scoring and bounding one child, as fitted to measured times. */
static int64_t work_per_child(const struct relaxation *relaxation) {
    enum { BASE = 110, PER_TERM = 4, PER_RESERVOIR = 10, PER_DOT = 50, AUTOS = 30, HITS = 3 };
    const struct instance *instance = relaxation->instance;
    return BASE + PER_TERM * (relaxation->resource_count + instance->player.count) +
           PER_RESERVOIR * relaxation->reservoir_count + PER_DOT * instance->player.dot_count +
           AUTOS * (instance->player.swing > 0) + HITS * instance->hit_work;
}

/* Where a cast lasts many steps of the grid, its buff cannot be tried at each. */
static void choose_starts(struct search *search, const struct work *work) {
    const struct instance *instance = search->instance;
    double cast = search->beam->bound->relaxation.typical_interval;
    search->delay_stride = (int64_t)(cast * CAST_APART_WIDTH / search->beam->width);
    if (instance->player.buff_count > 0 && cast >= FINE_STEPS &&
        method_is_on(work, "effects/buff-starts")) {
        search->clock_count = instance->player.buff_count;
        search->stretch = (int64_t)(cast / STRETCHES_PER_CAST);
        search->delay_stride = 0;
    }
    size_t clocks = (size_t)search->clock_count * sizeof(struct buff_clock);
    search->label_size = sizeof(struct label) + instance->state_size +
                         (clocks + sizeof(wide) - 1) / sizeof(wide) * sizeof(wide);
}

/* A plan that borrowed time, and beats the best real one, counts as passed over. */
static void learn_starts(struct search *search, struct arena *arena) {
    struct schedule_beam *beam = search->beam;
    wide merit = merit_of(search, beam->score);
    wide borrowed = buff_starts_learn(beam->starts, arena, merit);
    beam->should_repeat = borrowed > merit && beam->best_dropped_bound < search->goal;
    if (borrowed > merit)
        beam->best_dropped_bound =
            fmax(beam->best_dropped_bound,
                 search->instance->kills ? INFINITY : nextafter((double)borrowed, INFINITY));
}

bool beam_search(struct schedule_beam *beam, struct work *work) {
    const struct relaxation *relaxation = &beam->bound->relaxation;
    const struct instance *instance = relaxation->instance;
    assert(instance->has_known_rules);
    assert(!instance->kills || beam->score <= relaxation->horizon + 1);
    struct arena *scratch = work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct search search = {
        .beam = beam,
        .instance = instance,
        .budget = &work->budget,
        .horizon = relaxation->horizon,
        .uses_reduced_costs = method_is_on(work, "effects/reduced-costs"),
        .ceiling = 2 * beam->bound->root,
        .delays_max = instance->player.dot_count * DOT_CHOICES_MAX + beam->width / WIDTH_PER_DELAY,
        .work_per_child = work_per_child(relaxation),
        .dominance = effect_dominance_new(scratch, instance, relaxation->horizon),
        .idle = state_new(scratch, instance)};
    choose_starts(&search, work);
    search.child = memset(arena_take(scratch, 1, search.label_size), 0, search.label_size);
    *search.child = (struct label){.last.skill = NONE, .lacking.skill = NONE};
    state_reset(instance, child_state(&search));
    set_goal(&search);
    beam->improved = false;
    beam->best_dropped_bound = INFINITY;
    if (label_search_open(&search.labels, work, rules_of(&search, work))) {
        consider_child(&search);
        label_search_run(&search.labels);
        beam->best_dropped_bound = search.labels.best_dropped_bound;
    }
    if (beam->best_dropped_bound < search.goal)
        beam->best_dropped_bound = -INFINITY;
    learn_starts(&search, work->keep);
    if (beam->improved)
        beam->schedule = trail_schedule(work->keep, &search.best);
    arena_release(scratch, mark);
    return !search.labels.lacks_memory;
}
