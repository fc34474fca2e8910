#include "solve/search/schedule.h"

/* The work of all trials together, and the longest plan from which casts are taken out. */
enum { TRIALS_WORK = 100000000, SHORT_PLAN = 200 };

struct step {
    int skill;    /* NONE once it is taken out */
    int64_t wait; /* before it */
};

struct tidier {
    const struct instance *instance;
    struct step *steps;
    int count;
    struct state *before, *trial;
    wide score;
    int64_t work;
};

void schedule_append(struct arena *arena, struct schedule *schedule, struct timed_cast cast) {
    int count = schedule->count;
    if ((count & (count - 1)) == 0) { /* it grows at 0 and at each power of two */
        struct timed_cast *casts = ARENA_NEW(arena, struct timed_cast, 2 * count + 1);
        for (int i = 0; i < count; i++)
            casts[i] = schedule->casts[i];
        schedule->casts = casts;
    }
    schedule->casts[schedule->count++] = cast;
}

static struct step *steps_of(struct arena *arena, const struct instance *instance,
                             struct schedule schedule) {
    struct step *steps = ARENA_NEW(arena, struct step, schedule.count);
    struct state *state = state_new(arena, instance);
    for (int i = 0; i < schedule.count; i++) {
        struct timed_cast cast = schedule.casts[i];
        bool waits = cast.start > state_earliest(instance, state, cast.skill, instance->limit);
        steps[i] = (struct step){cast.skill, waits ? cast.start - state->time : 0};
        state_cast(instance, state, cast.skill, cast.start);
    }
    return steps;
}

int schedule_steps(struct arena *scratch, const struct instance *instance,
                   struct schedule schedule) {
    struct arena_mark mark = arena_mark(scratch);
    const struct step *steps = steps_of(scratch, instance, schedule);
    int count = schedule.count;
    for (int i = 0; i < schedule.count; i++)
        count += steps[i].wait > 0;
    arena_release(scratch, mark);
    return count;
}

enum playing { PLAYED, ILLEGAL, OVER };

/* OVER, with the state untouched, if the target dies before the cast would end. */
static enum playing play(const struct instance *instance, struct state *state, struct step step) {
    if (step.skill == NONE)
        return PLAYED;
    int64_t cast = instance->player.skills[step.skill].cast;
    int64_t start = time_max(state_earliest(instance, state, step.skill, instance->limit),
                             state->time + step.wait);
    if (start + cast > instance->limit)
        return ILLEGAL;
    if (instance->kills && state_dealt_by(instance, state, start + cast) >= instance->hp)
        return OVER;
    state_cast(instance, state, step.skill, start);
    return PLAYED;
}

/* Puts `step` in place of the one at `from`, if the score stays. A better one is no use: a run
 * with more effort might end on a plan that cannot be bettered so, and do worse. */
static bool try_step(struct tidier *tidier, int from, struct step step) {
    const struct instance *instance = tidier->instance;
    struct step old = tidier->steps[from];
    enum playing playing = PLAYED;
    int end = from;
    tidier->steps[from] = step;
    state_copy(instance, tidier->trial, tidier->before);
    while (end < tidier->count &&
           (playing = play(instance, tidier->trial, tidier->steps[end])) == PLAYED)
        end++;
    tidier->work += (end - from + 1) * instance->cast_work;
    wide score = state_score(instance, tidier->trial, instance->limit);
    if (playing == ILLEGAL || score != tidier->score) {
        tidier->steps[from] = old;
        return false;
    }
    tidier->count = end;
    return true;
}

static bool tidy(struct tidier *tidier) {
    bool changed = false;
    state_reset(tidier->instance, tidier->before);
    for (int i = 0; i < tidier->count && tidier->work < TRIALS_WORK; i++) {
        struct step step = tidier->steps[i];
        if (step.skill != NONE && tidier->count <= SHORT_PLAN &&
            try_step(tidier, i, (struct step){NONE, 0}))
            changed = true;
        else if (step.wait > 0)
            changed |= try_step(tidier, i, (struct step){step.skill, 0});
        if (i < tidier->count && play(tidier->instance, tidier->before, tidier->steps[i]) == OVER)
            tidier->count = i;
    }
    return changed;
}

struct plan schedule_plan(struct arena *keep, struct arena *scratch,
                          const struct instance *instance, struct schedule schedule, wide score) {
    struct tidier tidier = {instance,
                            steps_of(scratch, instance, schedule),
                            schedule.count,
                            state_new(scratch, instance),
                            state_new(scratch, instance),
                            score,
                            0};
    while (tidy(&tidier))
        ;
    struct plan plan = {0};
    for (const struct step *step = tidier.steps; step < tidier.steps + tidier.count; step++) {
        if (step->wait > 0)
            plan_add_wait(keep, &plan, (int64_t)(step->wait * instance->grid));
        if (step->skill != NONE)
            plan_add_cast(keep, &plan, instance->player.skills[step->skill].index, 1);
    }
    return plan;
}
