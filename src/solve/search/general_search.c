#include "solve/search/general_search.h"

#include "solve/common/portfolio.h"
#include "solve/search/label_search.h"

#include <math.h>

enum {
    FIRST_WIDTH = 16,
    WIDTH_GROWTH = 4, /* so all earlier rounds cost a third of the last */
    WIDTH_MAX = 1 << 20,
    LABEL_BYTES_MAX = 96 << 20, /* half of a row's memory; the rest is for trails and the index */

    TAKE_WORK = 200,
    WORD_WORK = 4, /* of measuring or comparing one word of a state */
};

/* Its state follows it. */
struct label {
    struct trail last;
    _Alignas(wide) int64_t casts;
};

struct search {
    const struct instance *instance;
    struct work *work;
    struct incumbent *incumbent;
    struct trail best; /* the incumbent's, if this pass has found it */
    bool improved;
    struct label *child;
    struct label_search labels;
};

static const struct state *state_of(const struct label *label) {
    return (const void *)(label + 1);
}

static struct state *child_state(const struct search *search) {
    return (void *)(search->child + 1);
}

/* By when a better plan must end. */
static int64_t horizon_of(const struct search *search) {
    if (search->instance->kills && search->incumbent->has_plan)
        return (int64_t)search->incumbent->score - 1;
    return search->instance->limit;
}

static void take_score(struct search *search) {
    wide score = state_score(search->instance, child_state(search), horizon_of(search));
    if ((!search->instance->kills || score != NEVER) &&
        incumbent_accept(search->incumbent, score)) {
        search->best = search->child->last;
        search->improved = true;
    }
}

/* All that is known of a label's plans is that they end no sooner than it does, so its bound is its
 * time, negated. Its order is only a guess: the most damage first. */
static void push_child(struct search *search) {
    const struct state *state = child_state(search);
    struct label_rank rank = {state->time, -(int64_t)wide_min(state->dealt, NEVER),
                              -(double)state->time};
    budget_spend(&search->work->budget, 2 * search->instance->cast_work);
    if (state->time > horizon_of(search))
        return;
    /* With a wait before each cast, a longer plan could pass the limit on steps. */
    if (search->child->casts >= FIGHT_STEPS_MAX / 2)
        label_search_drop(&search->labels, rank.bound);
    else
        label_search_push(&search->labels, search->child, rank);
}

/* Starts each skill that can start now, or waits for one step. */
static void extend(void *context, const void *parent, const struct trail *trail) {
    struct search *search = context;
    const struct instance *instance = search->instance;
    const struct label *label = parent;
    const struct state *state = state_of(label);
    budget_spend(&search->work->budget, instance->cast_work * instance->player.count / 2);
    for (int skill = 0; skill < instance->player.count; skill++) {
        if (state_earliest(instance, state, skill, horizon_of(search)) != state->time)
            continue;
        *search->child = (struct label){trail_after(trail, skill, state->time), label->casts + 1};
        state_copy(instance, child_state(search), state);
        state_cast(instance, child_state(search), skill, state->time);
        take_score(search);
        push_child(search);
    }
    *search->child = *label;
    state_copy(instance, child_state(search), state);
    state_wait(instance, child_state(search), state->time + 1);
    push_child(search);
}

static bool can_improve(const void *search, const void *label) {
    return state_of(label)->time <= horizon_of(search);
}

/* Each word comes with its complement, so that only an equal word is no worse in both. */
static void measure(const void *context, const void *label, int64_t *measures) {
    const struct instance *instance = context;
    int words = instance->key_width + 1;
    measures[0] = (int64_t)wide_min(state_of(label)->dealt, NEVER);
    state_write_key(instance, state_of(label), measures + 1);
    for (ptrdiff_t i = words - 1; i >= 0; i--) {
        measures[2 * i + 1] = ~measures[i];
        measures[2 * i] = measures[i];
    }
}

/* The whole state decides, in case a rule has been left out of the key. */
static bool is_identical(const void *context, const void *kept, const void *label) {
    const struct instance *instance = context;
    return memcmp(state_of(kept), state_of(label), instance->state_size) == 0;
}

static struct label_rules rules_of(struct search *search, int width) {
    const struct instance *instance = search->instance;
    size_t size = sizeof(struct label) + instance->state_size;
    int measures = 2 * (instance->key_width + 1);
    int64_t word_work = (int64_t)WORD_WORK * measures;
    wide waiting = 1; /* for each label that is extended in a moment */
    for (int i = 0; i < instance->player.count; i++)
        waiting += instance->player.skills[i].cast + 1;
    return (struct label_rules){
        .context = search,
        .label_size = size,
        .can_improve = can_improve,
        .extend = extend,
        .dominance = {instance, measures, measure, is_identical, word_work, word_work},
        .capacity = (int)wide_min(2 * waiting * width, LABEL_BYTES_MAX / (size + LABEL_OVERHEAD)),
        .moment_width = width,
        .take_work = TAKE_WORK};
}

/* Every plan that ends before the first label that was dropped has been tried. */
static void note_bound(const struct search *search) {
    double dropped = search->labels.best_dropped_bound;
    if (dropped == -INFINITY && search->incumbent->has_plan)
        incumbent_close(search->incumbent);
    else if (search->instance->kills)
        incumbent_tighten_rest(search->incumbent,
                               (wide)fmin(-dropped, (double)(search->instance->limit + 1)));
}

/* False if the work or the memory ran out. */
static bool search_once(struct search *search, int width, struct schedule *schedule) {
    *search->child = (struct label){.last.skill = NONE};
    state_reset(search->instance, child_state(search));
    search->improved = false;
    if (!label_search_open(&search->labels, search->work, rules_of(search, width)))
        return false;
    take_score(search);
    push_child(search);
    bool finished = label_search_run(&search->labels);
    if (search->improved)
        *schedule = trail_schedule(search->work->keep, &search->best);
    if (finished)
        note_bound(search);
    return finished;
}

void general_search(const struct instance *instance, struct work *work, struct incumbent *incumbent,
                    struct schedule *schedule) {
    struct search search = {
        instance, work, incumbent,
        .child = arena_take(work->scratch, 1, sizeof(struct label) + instance->state_size)};
    struct portfolio portfolio = portfolio_new(work, incumbent, FIRST_WIDTH, WIDTH_GROWTH);
    bool goes_on = true;
    while (goes_on && portfolio_next_round(&portfolio) && portfolio.round <= WIDTH_MAX) {
        struct arena_mark mark = arena_mark(work->scratch);
        goes_on = search_once(&search, (int)portfolio.round, schedule) &&
                  (!instance->kills || incumbent->bound <= instance->limit);
        arena_release(work->scratch, mark);
    }
    /* No greater total can be an answer. Without a bound, the row would pass for too large. */
    if (!instance->kills)
        incumbent_tighten_rest(incumbent, DECIMAL_TOTAL_MAX);
}
