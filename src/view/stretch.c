#include "view/stretch.h"

/* The most casts that an outline lists one by one, and how many it keeps of a plan's end. */
enum { UNFOLDED_MAX = 30, ENDING = 3 };

struct cutter {
    struct arena *arena;
    const struct scenario *scenario;
    const struct plan *plan;
    const struct trace *trace;
    struct stretches cut;
    wide done;    /* casts so far */
    decimal busy; /* the time spent casting them */
    bool stuck;   /* the replayer gave up, or its totals overflowed */
};

/* Tallies the first `casts` casts, and returns the last one's step. */
static struct plan_item play_to(struct cutter *cutter, wide casts, struct tally *tally) {
    struct plan prefix = plan_prefix(cutter->arena, cutter->plan, casts);
    if (!replay_tally(cutter->arena, cutter->scenario, &prefix, tally) || tally->time == WIDE_MAX ||
        tally->spent == WIDE_MAX)
        cutter->stuck = true;
    const struct plan_item *last = &prefix.items[prefix.length - 1];
    while (plan_is_group(last))
        last = &last->group.items[last->group.length - 1];
    return *last;
}

static decimal hp_left(const struct scenario *scenario, const struct tally *tally, int target) {
    return wide_max(0, scenario->targets[target].hp - tally->taken[target]);
}

static void note_targets(const struct scenario *scenario, const struct tally *tally,
                         const struct plan_item *step, struct stretch *stretch) {
    for (int i = 0; i < scenario->target_count; i++) {
        decimal left = hp_left(scenario, tally, i);
        stretch->dealt = wide_add(stretch->dealt, tally->taken[i]);
        stretch->left_in_all = wide_add(stretch->left_in_all, left);
        stretch->alive += left > 0;
        if (i < STRETCH_TARGETS)
            stretch->left[i] = left;
    }
    for (int i = 0; i < step->target_count && i < STRETCH_TARGETS; i++)
        stretch->hit_left[i] = hp_left(scenario, tally, step->targets[i]);
}

static decimal casting_time(const struct scenario *scenario, const struct tally *tally) {
    decimal busy = 0;
    for (int i = 0; i < scenario->skill_count; i++)
        busy = wide_add(busy, wide_mul(tally->skill_casts[i], scenario->skills[i].cast));
    return busy;
}

/* Each of these two fills in a stretch from `first` to `last`, and returns its first step. */

static struct plan_item measure_by_tally(struct cutter *cutter, const struct stretch *before,
                                         struct stretch *stretch) {
    const struct scenario *scenario = cutter->scenario;
    struct arena_mark mark = arena_mark(cutter->arena);
    struct tally tally;
    struct plan_item step = play_to(cutter, stretch->first, &tally);
    decimal first_end = tally.time;
    if (stretch->last > stretch->first)
        play_to(cutter, stretch->last, &tally);
    if (kind_is_timed(scenario->kind)) {
        decimal busy = casting_time(scenario, &tally);
        stretch->start = first_end - scenario->skills[step.skill].cast;
        stretch->end = tally.time;
        stretch->wait = (stretch->end - before->end) - (busy - cutter->busy);
        cutter->busy = busy;
    } else {
        stretch->start = before->end;
        stretch->end = wide_mul(stretch->last, DECIMAL_ONE);
    }
    note_targets(scenario, &tally, &step, stretch);
    stretch->damage = stretch->dealt - before->dealt;
    stretch->spent = tally.spent;
    arena_release(cutter->arena, mark);
    return step;
}

static struct plan_item measure_by_trace(const struct cutter *cutter, const struct stretch *before,
                                         struct stretch *stretch) {
    const struct trace_step *first = &cutter->trace->steps[stretch->first - 1];
    const struct trace_step *last = &cutter->trace->steps[stretch->last - 1];
    stretch->start = first->start;
    stretch->end = last->end;
    stretch->wait = stretch->end - before->end;
    stretch->spent = before->spent;
    for (const struct trace_step *step = first; step <= last; step++) {
        stretch->wait -= plan_is_wait(step->item) ? 0 : step->end - step->start;
        stretch->damage = wide_add(stretch->damage, step->damage);
        stretch->spent = wide_add(stretch->spent, step->cost);
    }
    stretch->dealt = last->dealt;
    stretch->passive = stretch->dealt - before->dealt - stretch->damage;
    stretch->pool = last->pool;
    stretch->left[0] = wide_max(0, cutter->scenario->targets->hp - last->dealt);
    return *first->item;
}

/* Adds the next `casts` casts as one stretch. `stretch` brings its depth and rounds. */
static void cut(struct cutter *cutter, wide casts, bool one_step, struct stretch stretch) {
    cutter->stuck |= cutter->trace && casts > cutter->trace->step_count - cutter->done;
    if (cutter->stuck)
        return;
    struct stretch before = {0};
    if (cutter->cut.count > 0)
        before = cutter->cut.items[cutter->cut.count - 1];
    stretch.first = cutter->done + 1;
    stretch.last = cutter->done += casts;
    struct plan_item step = cutter->trace ? measure_by_trace(cutter, &before, &stretch)
                                          : measure_by_tally(cutter, &before, &stretch);
    if (one_step)
        stretch.step = ARENA_COPY(cutter->arena, struct plan_item, &step, 1);
    if (!cutter->stuck)
        cutter->cut.items[cutter->cut.count++] = stretch;
}

const struct trace *stretches_trace(struct arena *arena, const struct scenario *scenario,
                                    const struct plan *plan) {
    if (!replay_is_cast_by_cast(scenario, plan))
        return NULL;
    struct trace *trace = ARENA_ZERO(arena, struct trace, 1);
    simulate(arena, scenario, plan, trace);
    return trace;
}

static struct cutter cutter_new(struct arena *arena, const struct scenario *scenario,
                                const struct plan *plan, const struct trace *trace, int room) {
    return (struct cutter){.arena = arena,
                           .scenario = scenario,
                           .plan = plan,
                           .trace = trace,
                           .cut.items = ARENA_NEW(arena, struct stretch, room)};
}

struct stretches stretches_opening(struct arena *arena, const struct scenario *scenario,
                                   const struct plan *plan, const struct trace *trace, int most) {
    int count = (int)wide_min(plan_casts(plan), most);
    struct cutter cutter = cutter_new(arena, scenario, plan, trace, count);
    for (int i = 0; i < count; i++)
        cut(&cutter, 1, true, (struct stretch){0});
    return cutter.cut;
}

/* Room is kept for the middle and the ending. */
static bool outline_has_room(const struct cutter *cutter) {
    return !cutter->stuck && cutter->cut.count < STRETCHES_OUTLINE_MAX - 1 - ENDING;
}

/* A group gives its first round in full, then one stretch for all its other rounds. */
static void cut_as_written(struct cutter *cutter, const struct plan *plan, int depth) {
    for (int i = 0; i < plan->length && outline_has_room(cutter); i++) {
        const struct plan_item *item = &plan->items[i];
        if (!plan_is_group(item)) {
            cut(cutter, item->count, true, (struct stretch){.depth = depth});
            continue;
        }
        struct stretch rest = {
            .rounds = item->count - 1, .period = plan_casts(&item->group), .depth = depth};
        cut_as_written(cutter, &item->group, depth + (rest.rounds > 0));
        if (rest.rounds > 0 && outline_has_room(cutter))
            cut(cutter, rest.rounds * rest.period, false, rest);
    }
}

struct stretches stretches_outline(struct arena *arena, const struct scenario *scenario,
                                   const struct plan *plan, const struct trace *trace) {
    wide casts = plan_casts(plan);
    if (casts <= UNFOLDED_MAX || casts == WIDE_MAX)
        return stretches_opening(arena, scenario, plan, trace, UNFOLDED_MAX);
    struct cutter cutter = cutter_new(arena, scenario, plan, trace, STRETCHES_OUTLINE_MAX);
    cut_as_written(&cutter, plan, 0);
    wide middle = casts - cutter.done - ENDING;
    if (middle > 0)
        cut(&cutter, middle, middle == 1, (struct stretch){0});
    while (cutter.done < casts && !cutter.stuck)
        cut(&cutter, 1, true, (struct stretch){0});
    return cutter.cut;
}
