#include "view/plan_segment.h"

#include "rules/chance/outcomes.h"

/* The most casts that an outline lists one by one, and how many it keeps of a plan's end. */
enum { UNFOLDED_MAX = 30, ENDING = 3 };

struct segmenter {
    struct arena *arena;
    const struct playback *playback;
    struct plan_segments cut;
    wide done;    /* casts so far */
    decimal busy; /* the time spent casting them */
    bool stuck;   /* the replayer gave up, or its totals overflowed */
};

/* Tallies the first `casts` casts, and returns the last one's step. */
static struct plan_item play_to(struct segmenter *segmenter, wide casts, struct tally *tally) {
    struct plan prefix = plan_prefix(segmenter->arena, segmenter->playback->plan, casts);
    if (!replay_tally_typical(segmenter->arena, segmenter->playback->scenario,
                              segmenter->playback->typical_hits, &prefix, tally) ||
        tally->time == WIDE_MAX || tally->spent == WIDE_MAX)
        segmenter->stuck = true;
    const struct plan_item *last = &prefix.items[prefix.length - 1];
    while (plan_is_group(last))
        last = &last->group.items[last->group.length - 1];
    return *last;
}

static decimal hp_left(const struct scenario *scenario, const struct tally *tally, int target) {
    return wide_max(0, scenario->targets[target].hp - tally->taken[target]);
}

static void note_targets(const struct scenario *scenario, const struct tally *tally,
                         const struct plan_item *step, struct plan_segment *segment) {
    for (int i = 0; i < scenario->target_count; i++) {
        decimal left = hp_left(scenario, tally, i);
        segment->dealt = wide_add(segment->dealt, tally->taken[i]);
        segment->left_in_all = wide_add(segment->left_in_all, left);
        segment->alive += left > 0;
        if (i < SEGMENT_TARGETS)
            segment->left[i] = left;
    }
    for (int i = 0; i < step->target_count && i < SEGMENT_TARGETS; i++)
        segment->hit_left[i] = hp_left(scenario, tally, step->targets[i]);
}

static decimal casting_time(const struct scenario *scenario, const struct tally *tally) {
    decimal busy = 0;
    for (int i = 0; i < scenario->player.skill_count; i++)
        busy = wide_add(busy, wide_mul(tally->skill_casts[i], scenario->player.skills[i].cast));
    return busy;
}

/* Each of these two fills in a segment from `first` to `last`, and returns its first step. */

static struct plan_item measure_by_tally(struct segmenter *segmenter,
                                         const struct plan_segment *before,
                                         struct plan_segment *segment) {
    const struct scenario *scenario = segmenter->playback->scenario;
    struct arena_mark mark = arena_mark(segmenter->arena);
    struct tally tally;
    struct plan_item step = play_to(segmenter, segment->first, &tally);
    decimal first_end = tally.time;
    if (segment->last > segment->first)
        play_to(segmenter, segment->last, &tally);
    if (kind_is_timed(scenario->kind)) {
        decimal busy = casting_time(scenario, &tally);
        segment->start = first_end - scenario->player.skills[step.skill].cast;
        segment->end = tally.time;
        segment->wait = (segment->end - before->end) - (busy - segmenter->busy);
        segmenter->busy = busy;
    } else {
        segment->start = before->end;
        segment->end = wide_mul(segment->last, DECIMAL_ONE);
    }
    note_targets(scenario, &tally, &step, segment);
    segment->damage = segment->dealt - before->dealt;
    segment->spent = tally.spent;
    arena_release(segmenter->arena, mark);
    return step;
}

static struct plan_item measure_by_trace(const struct segmenter *segmenter,
                                         const struct plan_segment *before,
                                         struct plan_segment *segment) {
    const struct trace_step *first = &segmenter->playback->trace->steps[segment->first - 1];
    const struct trace_step *last = &segmenter->playback->trace->steps[segment->last - 1];
    segment->start = first->start;
    segment->end = last->end;
    segment->wait = segment->end - before->end;
    segment->spent = before->spent;
    for (const struct trace_step *step = first; step <= last; step++) {
        if (!plan_is_wait(step->item))
            segment->wait -= step->end - step->start;
        segment->damage = wide_add(segment->damage, step->damage);
        segment->spent = wide_add(segment->spent, step->cost);
    }
    segment->dealt = last->dealt;
    segment->passive = segment->dealt - before->dealt - segment->damage;
    segment->pool = last->pool;
    segment->left[0] = wide_max(0, segmenter->playback->scenario->targets->hp - last->dealt);
    return *first->item;
}

/* Adds the next `casts` casts as one segment. `segment` brings its depth and rounds. */
static void cut(struct segmenter *segmenter, wide casts, bool one_step,
                struct plan_segment segment) {
    const struct trace *trace = segmenter->playback->trace;
    if (trace && casts > trace->step_count - segmenter->done)
        segmenter->stuck = true;
    if (segmenter->stuck)
        return;
    struct plan_segment before = {0};
    if (segmenter->cut.count > 0)
        before = segmenter->cut.items[segmenter->cut.count - 1];
    segment.first = segmenter->done + 1;
    segment.last = segmenter->done += casts;
    struct plan_item step = trace ? measure_by_trace(segmenter, &before, &segment)
                                  : measure_by_tally(segmenter, &before, &segment);
    if (one_step)
        segment.step = ARENA_COPY(segmenter->arena, struct plan_item, &step, 1);
    if (!segmenter->stuck)
        segmenter->cut.items[segmenter->cut.count++] = segment;
}

struct playback playback_of(struct arena *arena, const struct scenario *scenario,
                            const struct plan *plan) {
    struct playback playback = {
        .scenario = scenario, .plan = plan, .typical_hits = typical_hits(arena, scenario)};
    playback.is_timed = replay_trace(arena, scenario, playback.typical_hits, plan, &playback.tally,
                                     &playback.trace);
    return playback;
}

static struct segmenter segmenter_new(struct arena *arena, const struct playback *playback,
                                      int room) {
    return (struct segmenter){.arena = arena,
                              .playback = playback,
                              .cut.items = ARENA_NEW(arena, struct plan_segment, room)};
}

struct plan_segments plan_segments_opening(struct arena *arena, const struct playback *playback,
                                           int most) {
    int count = (int)wide_min(plan_casts(playback->plan), most);
    struct segmenter segmenter = segmenter_new(arena, playback, count);
    for (int i = 0; i < count; i++)
        cut(&segmenter, 1, true, (struct plan_segment){0});
    return segmenter.cut;
}

/* Room is kept for the middle and the ending. */
static bool outline_has_room(const struct segmenter *segmenter) {
    return !segmenter->stuck && segmenter->cut.count < OUTLINE_SEGMENTS_MAX - 1 - ENDING;
}

/* A group gives its first round in full, then one segment for all its other rounds. */
static void cut_as_written(struct segmenter *segmenter, const struct plan *plan, int depth) {
    for (int i = 0; i < plan->length && outline_has_room(segmenter); i++) {
        const struct plan_item *item = &plan->items[i];
        if (!plan_is_group(item)) {
            cut(segmenter, item->count, true, (struct plan_segment){.depth = depth});
            continue;
        }
        struct plan_segment rest = {
            .rounds = item->count - 1, .period = plan_casts(&item->group), .depth = depth};
        cut_as_written(segmenter, &item->group, depth + (rest.rounds > 0));
        if (rest.rounds > 0 && outline_has_room(segmenter))
            cut(segmenter, rest.rounds * rest.period, false, rest);
    }
}

struct plan_segments plan_segments_outline(struct arena *arena, const struct playback *playback) {
    wide casts = plan_casts(playback->plan);
    if (casts <= UNFOLDED_MAX || casts == WIDE_MAX)
        return plan_segments_opening(arena, playback, UNFOLDED_MAX);
    struct segmenter segmenter = segmenter_new(arena, playback, OUTLINE_SEGMENTS_MAX);
    cut_as_written(&segmenter, playback->plan, 0);
    wide middle = casts - segmenter.done - ENDING;
    if (middle > 0)
        cut(&segmenter, middle, middle == 1, (struct plan_segment){0});
    while (segmenter.done < casts && !segmenter.stuck)
        cut(&segmenter, 1, true, (struct plan_segment){0});
    return segmenter.cut;
}
