/* Time is a row of slots, one cast each. A depth-first search fills them, strongest skill first, so
 * its first plan is priority play; each later one must be shorter. A branch ends when the slots
 * left could not kill even if each skill came as often as its own cooldown allows. A slot stays
 * empty only if nothing is ready, since moving a later cast into it would never hurt.
 *
 * It keeps its own clocks, as ints that it can undo: on fights this small, 128-bit times would be
 * much of the work.
 *
 * Cost: at most STEPS_MAX passes over the skills, in machine words. */
#include "solve/special/single/methods.h"

enum {
    SKILLS_MAX = 8, /* a fight with more skills or casts seldom ends within STEPS_MAX */
    CASTS_MAX = 16,
    COOLDOWN_MAX = 1 << 20, /* so that every time fits an int */
    STEPS_MAX = 2000,       /* all that a fight which is too hard can waste here */
    WORK_PER_STEP = 30,
};

struct slots {
    int skills, steps;
    int64_t damage[SKILLS_MAX];
    int cooldown[SKILLS_MAX], ready[SKILLS_MAX];
    unsigned char casts[CASTS_MAX], best[CASTS_MAX];
    int best_count; /* 0 before the first plan */
    int deadline;   /* one slot before that plan's end */
};

static inline int later(int a, int b) {
    return a > b ? a : b;
}

static bool could_kill(const struct slots *slots, int now, int64_t hp) {
    int spare = slots->deadline - now;
    for (int i = 0; i < slots->skills; i++) {
        int open = later(0, slots->deadline - later(now, slots->ready[i]));
        int casts = (open + slots->cooldown[i] - 1) / slots->cooldown[i];
        if (casts > spare)
            casts = spare;
        hp -= slots->damage[i] * casts;
        spare -= casts;
    }
    return hp <= 0;
}

static void fill(struct slots *slots, int count, int now, int64_t hp) {
    if (hp <= 0) {
        memcpy(slots->best, slots->casts, sizeof slots->best);
        slots->best_count = count;
        slots->deadline = now - 1;
        return;
    }
    if (count == CASTS_MAX)
        slots->steps = -1; /* gives up */
    else
        slots->steps--;
    int soonest = slots->ready[0];
    for (int i = 1; i < slots->skills; i++)
        if (slots->ready[i] < soonest)
            soonest = slots->ready[i];
    now = later(now, soonest);
    unsigned choices = 0;
    for (int i = 0; i < slots->skills; i++)
        choices |= (unsigned)(slots->ready[i] <= now) << i;
    for (; choices != 0 && slots->steps >= 0; choices &= choices - 1) {
        if (slots->best_count > 0 && (now >= slots->deadline || !could_kill(slots, now, hp)))
            return;
        int skill = __builtin_ctz(choices);
        int ready = slots->ready[skill];
        slots->casts[count] = (unsigned char)skill;
        slots->ready[skill] = now + slots->cooldown[skill];
        fill(slots, count + 1, now + 1, hp - slots->damage[skill]);
        slots->ready[skill] = ready;
    }
}

static bool take_skills(struct slots *slots, const struct single *single) {
    if (single->hp > INT64_MAX / CASTS_MAX / COOLDOWN_MAX || single->pool != NO_LIMIT ||
        single->skill_count > SKILLS_MAX)
        return false;
    slots->skills = single->skill_count;
    for (int i = 0; i < slots->skills; i++) {
        const struct single_skill *skill = &single->skills[i];
        if (skill->cast != 1 || skill->uses != NO_LIMIT || skill->cooldown > COOLDOWN_MAX)
            return false;
        slots->damage[i] = (int64_t)wide_min(skill->damage, single->hp);
        slots->cooldown[i] = (int)skill->cooldown;
    }
    return true;
}

bool unit_time_solve(const struct single *single, struct work *work, struct incumbent *incumbent) {
    struct slots slots = {.steps = STEPS_MAX};
    if (!take_skills(&slots, single))
        return false;
    fill(&slots, 0, 0, (int64_t)single->hp);
    work->budget.spent += WORK_PER_STEP * (int64_t)(STEPS_MAX - later(0, slots.steps));
    if (slots.steps < 0)
        return false;
    struct plan plan = {0};
    for (int i = 0; i < slots.best_count; i++)
        plan_add_cast(work->keep, &plan, single->skills[slots.best[i]].id, 1);
    incumbent_offer(incumbent, plan, slots.deadline + 1);
    incumbent_close(incumbent);
    return true;
}
