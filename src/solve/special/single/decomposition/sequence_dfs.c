/* A depth-first search that places one cast at a time, as early as it can start.
 *
 * Four rules prune it, and none loses an order that meets the deadline:
 * - A skill needs its own chain of cooldowns. A cast of another skill that is longer than the pause
 *   in that chain stretches it by the difference, wherever it is put.
 * - The last casts of all skills cannot all come at the very end.
 * - Waiting can pay, but never for so long that another cast would fit in first.
 * - A state fails if one with the same casts left, and at least as much time for each skill, did.
 *   That holds whatever the deadline and the counts were, so all attempts share the memory.
 *
 * Cost: skills x skills a step; at worst, exponentially many steps. */
#include "solve/special/single/decomposition/sequence_dfs.h"

enum { DELAY_WORK = 2, LAST_CAST_WORK = 10, STEP_WORK = 20, STEP_SKILL_WORK = 8 };

struct sequencer sequencer_new(const struct single *single, struct work *work, size_t room) {
    int skills = single->skill_count;
    struct sequencer sequencer = {
        .single = single,
        .work = work,
        .nogoods = nogoods_new(work, (size_t)skills * sizeof(int), skills, room),
        .delays = ARENA_NEW(work->scratch, wide, (skills * skills)),
        .left = ARENA_NEW(work->scratch, int, skills),
        .needs = ARENA_NEW(work->scratch, wide, skills),
        .casts = ARENA_NEW(work->scratch, int, SEQUENCE_CASTS_MAX),
    };
    for (int j = 0; j < skills; j++)
        for (int i = 0; i < skills; i++) {
            wide pause = single->skills[i].cooldown - single->skills[i].cast;
            sequencer.delays[j * skills + i] =
                i == j ? single->skills[i].cooldown : wide_max(0, single->skills[j].cast - pause);
        }
    return sequencer;
}

/* Adds the delays of `casts` casts of a skill to what every skill needs. */
static inline void add_needs(struct sequencer *sequencer, int skill, int casts) {
    int skills = sequencer->single->skill_count;
    const wide *delays = sequencer->delays + (size_t)skill * (size_t)skills;
    for (int i = 0; i < skills; i++)
        sequencer->needs[i] += delays[i] * casts;
}

/* The time spent casting. It sets `needs` on the way. */
static wide take_counts(struct sequencer *sequencer, const int *counts) {
    const struct single *single = sequencer->single;
    wide busy = 0;
    for (int i = 0; i < single->skill_count; i++)
        sequencer->needs[i] = single->skills[i].cast - single->skills[i].cooldown;
    for (int i = 0; i < single->skill_count; i++) {
        if (counts[i] > 0)
            add_needs(sequencer, i, counts[i]);
        busy += single->skills[i].cast * counts[i];
    }
    sequencer->work->budget.spent +=
        DELAY_WORK * (int64_t)single->skill_count * single->skill_count;
    return busy;
}

/* When the last casts of all skills can be over. Each waits for its own chain, and they go one by
 * one, at best in the order in which they can start. With no `spare`, all skills are ready at 0. */
static wide last_casts_ticks(const struct sequencer *sequencer, const int *counts,
                             const wide *spare) {
    wide starts[SEQUENCE_SKILLS_MAX];
    int queue[SEQUENCE_SKILLS_MAX];
    assert(sequencer->single->skill_count <= SEQUENCE_SKILLS_MAX);
    int length = 0;
    for (int i = 0; i < sequencer->single->skill_count; i++) {
        if (counts[i] == 0)
            continue;
        starts[i] = (spare ? sequencer->deadline - spare[i] : 0) +
                    sequencer->single->skills[i].cooldown * (counts[i] - 1);
        int at = length++;
        for (; at > 0 && starts[queue[at - 1]] > starts[i]; at--)
            queue[at] = queue[at - 1];
        queue[at] = i;
    }
    wide end = 0;
    for (int at = 0; at < length; at++)
        end = wide_max(end, starts[queue[at]]) + sequencer->single->skills[queue[at]].cast;
    sequencer->work->budget.spent += LAST_CAST_WORK * (int64_t)length;
    return end;
}

wide sequencer_bound(struct sequencer *sequencer, const int *counts) {
    wide bound = take_counts(sequencer, counts);
    for (int i = 0; i < sequencer->single->skill_count; i++)
        if (counts[i] > 0)
            bound = wide_max(bound, sequencer->needs[i]);
    return wide_max(bound, last_casts_ticks(sequencer, counts, NULL));
}

/* Whether to try skill a before skill b: the earlier start first, then the less slack. */
static bool sooner(const struct sequencer *sequencer, const wide *spare, int a, int b) {
    if (spare[a] != spare[b])
        return spare[a] > spare[b];
    return sequencer->needs[a] > sequencer->needs[b];
}

/* The set of skills that may go next: the one that can end first, and all that can start before. */
static uint64_t candidates(const struct sequencer *sequencer, const wide *spare) {
    const struct single_skill *skills = sequencer->single->skills;
    uint64_t set = 0;
    wide after_first = -1;
    for (int i = 0; i < sequencer->single->skill_count; i++)
        if (sequencer->left[i] > 0 && spare[i] - skills[i].cast > after_first) {
            after_first = spare[i] - skills[i].cast;
            set = UINT64_C(1) << i;
        }
    for (int i = 0; i < sequencer->single->skill_count; i++)
        if (sequencer->left[i] > 0 && spare[i] > after_first)
            set |= UINT64_C(1) << i;
    return set;
}

static int take_soonest(const struct sequencer *sequencer, const wide *spare, uint64_t *set) {
    int pick = __builtin_ctzll(*set);
    for (uint64_t rest = *set & (*set - 1); rest != 0; rest &= rest - 1)
        if (sooner(sequencer, spare, __builtin_ctzll(rest), pick))
            pick = __builtin_ctzll(rest);
    *set &= ~(UINT64_C(1) << pick);
    return pick;
}

/* Fills in `next`, the spare times after a cast of `skill`. False if they are too short. This is
 * cast_in_a_row counted back from the deadline, so that a failure holds for every deadline. */
static bool still_fits(const struct sequencer *sequencer, const wide *spare, int skill, wide busy,
                       wide *next) {
    const struct single *single = sequencer->single;
    const wide *delays = sequencer->delays + (size_t)skill * (size_t)single->skill_count;
    wide after = spare[skill] - single->skills[skill].cast;
    if (after < busy)
        return false;
    for (int i = 0; i < single->skill_count; i++) {
        next[i] = 0;
        if (sequencer->left[i] == 0)
            continue;
        next[i] = i == skill ? spare[i] - delays[i] : wide_min(spare[i], after);
        if (next[i] < sequencer->needs[i] - delays[i])
            return false;
    }
    return true;
}

/* Places the casts from number `depth` on, which take `busy` ticks of casting. */
static enum reply place(struct sequencer *sequencer, int depth, wide busy) {
    if (depth == sequencer->length)
        return REPLY_YES;
    int skills = sequencer->single->skill_count;
    wide *spare = sequencer->spare + (size_t)depth * (size_t)skills;
    if (last_casts_ticks(sequencer, sequencer->left, spare) > sequencer->deadline ||
        nogoods_rule_out(&sequencer->nogoods, sequencer->left, spare))
        return REPLY_NO;
    if (--sequencer->steps < 0)
        return REPLY_OPEN;
    for (uint64_t set = candidates(sequencer, spare); set != 0;) {
        if (!budget_spend(&sequencer->work->budget, STEP_WORK + STEP_SKILL_WORK * skills))
            return REPLY_OPEN;
        int skill = take_soonest(sequencer, spare, &set);
        wide rest = busy - sequencer->single->skills[skill].cast;
        sequencer->left[skill]--;
        if (still_fits(sequencer, spare, skill, rest, spare + skills)) {
            sequencer->casts[depth] = skill;
            add_needs(sequencer, skill, -1);
            enum reply reply = place(sequencer, depth + 1, rest);
            if (reply != REPLY_NO)
                return reply;
            add_needs(sequencer, skill, 1);
        }
        sequencer->left[skill]++;
    }
    nogoods_add(&sequencer->nogoods, sequencer->left, spare);
    return REPLY_NO;
}

enum reply sequencer_find(struct sequencer *sequencer, const int *counts, wide deadline,
                          int64_t steps) {
    int skills = sequencer->single->skill_count;
    sequencer->length = 0;
    for (int i = 0; i < skills; i++)
        sequencer->length += counts[i];
    if (sequencer->length > SEQUENCE_CASTS_MAX)
        return REPLY_OPEN;
    if (sequencer->length >= sequencer->spare_rows) {
        sequencer->spare_rows = 2 * sequencer->length + 1;
        sequencer->spare =
            ARENA_NEW(sequencer->work->scratch, wide, (sequencer->spare_rows * skills));
    }
    for (int i = 0; i < skills; i++) {
        sequencer->left[i] = counts[i];
        sequencer->spare[i] = counts[i] > 0 ? deadline : 0;
    }
    sequencer->deadline = deadline;
    sequencer->steps = steps + sequencer->length;
    return place(sequencer, 0, take_counts(sequencer, counts));
}
