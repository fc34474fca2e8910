/* A skill's wait tells when its last cast was. A state is kept if no two such casts overlap, and
 * neither time nor a further cast can make them overlap. A state's code has a digit for each wait,
 * and the states are listed in the order of their codes.
 *
 * Cost: skills^2 and a few binary searches for each state. */
#include "solve/special/single/sweep/joint_states.h"

#include <stdlib.h>

enum { WAIT_WORK = 8, SEARCH_WORK = 60 };

struct lister {
    int skill_count;
    int cast[JOINT_SKILLS_MAX], cooldown[JOINT_SKILLS_MAX];
    int64_t stride[JOINT_SKILLS_MAX]; /* of each digit; the last skill's is 1 */
    int wait[JOINT_SKILLS_MAX];
    int64_t *codes; /* NULL if the states are only counted */
    int64_t count, most, tried;
};

static int longest_wait(const struct lister *lister, int skill) {
    return lister->cooldown[skill] - lister->cast[skill];
}

/* False if the codes do not fit 64 bits. */
static bool lister_open(struct lister *lister, const struct time_grid *grid,
                        const struct joint_set *set, int64_t most) {
    *lister = (struct lister){.skill_count = set->count, .most = most};
    wide stride = 1;
    for (int i = set->count - 1; i >= 0 && stride <= INT64_MAX; i--) {
        lister->cast[i] = grid->skills[set->skills[i]].cast;
        lister->cooldown[i] = grid->skills[set->skills[i]].cooldown;
        lister->stride[i] = (int64_t)stride;
        stride *= longest_wait(lister, i) + 1;
    }
    return stride <= INT64_MAX;
}

/* Whether the last cast of a skill that waits overlaps that of an earlier skill of the set. */
static bool overlaps(const struct lister *lister, int skill) {
    int start = lister->wait[skill] - lister->cooldown[skill];
    for (int i = 0; i < skill; i++) {
        int other = lister->wait[i] - lister->cooldown[i];
        if (lister->wait[i] > 0 && start < other + lister->cast[i] &&
            other < start + lister->cast[skill])
            return true;
    }
    return false;
}

static void list_from(struct lister *lister, int skill, int64_t code) {
    if (skill == lister->skill_count) {
        if (lister->codes)
            lister->codes[lister->count] = code;
        lister->count++;
        return;
    }
    for (int wait = 0; wait <= longest_wait(lister, skill) && lister->count <= lister->most;
         wait++) {
        lister->wait[skill] = wait;
        lister->tried++;
        if (wait == 0 || !overlaps(lister, skill))
            list_from(lister, skill + 1, code + wait * lister->stride[skill]);
    }
}

bool joint_set_has(const struct joint_set *set, int skill) {
    for (int i = 0; i < set->count; i++)
        if (set->skills[i] == skill)
            return true;
    return false;
}

bool joint_set_add(struct joint_set *set, const struct time_grid *grid, int skill,
                   int64_t states_max, struct budget *budget) {
    const struct grid_skill *own = &grid->skills[skill];
    if (set->count == JOINT_SKILLS_MAX || joint_set_has(set, skill) || own->cast == 0 ||
        own->cast == own->cooldown)
        return false;
    struct joint_set larger = *set;
    larger.skills[larger.count++] = skill;
    struct lister lister;
    if (!lister_open(&lister, grid, &larger, states_max))
        return false;
    list_from(&lister, 0, 0);
    if (!budget_spend(budget, WAIT_WORK * lister.tried) || lister.count > states_max)
        return false;
    larger.states = (int)lister.count;
    *set = larger;
    return true;
}

static int state_of(const struct lister *lister, int64_t code) {
    int low = 0;
    for (int high = (int)lister->count - 1; low < high;) {
        int middle = low + (high - low) / 2;
        if (lister->codes[middle] < code)
            low = middle + 1;
        else
            high = middle;
    }
    assert(lister->codes[low] == code);
    return low;
}

static int wait_in(const struct lister *lister, int state, int skill) {
    assert(lister->stride[skill] > 0 && longest_wait(lister, skill) > 0);
    return (int)(lister->codes[state] / lister->stride[skill] % (longest_wait(lister, skill) + 1));
}

static int state_a_cell_later(const struct lister *lister, int state) {
    int64_t code = lister->codes[state];
    for (int i = 0; i < lister->skill_count; i++)
        if (wait_in(lister, state, i) > 0)
            code -= lister->stride[i];
    return state_of(lister, code);
}

static bool link_casts(struct joint_states *states, const struct lister *lister, int skill,
                       struct work *work) {
    int count = 0;
    for (int state = 0; state < lister->count; state++)
        count += wait_in(lister, state, skill) == 0;
    struct joint_casts *casts = &states->casts[skill];
    *casts = (struct joint_casts){.from = ARENA_TRY(work->scratch, int, count),
                                  .to = ARENA_TRY(work->scratch, int, count)};
    if (!casts->from || !casts->to ||
        !budget_spend(&work->budget, (int64_t)(SEARCH_WORK + lister->cast[skill]) * count +
                                         (int64_t)3 * WAIT_WORK * lister->count))
        return false;
    for (int state = 0; state < lister->count; state++) {
        if (wait_in(lister, state, skill) > 0)
            continue;
        int end = state;
        for (int cell = 0; cell < lister->cast[skill]; cell++)
            end = states->older[end];
        casts->from[casts->count] = state;
        casts->to[casts->count++] = state_of(
            lister, lister->codes[end] + longest_wait(lister, skill) * lister->stride[skill]);
    }
    return true;
}

bool joint_states_build(struct joint_states *states, const struct time_grid *grid,
                        const struct joint_set *set, struct work *work) {
    int count = set->states;
    struct lister lister;
    if (!lister_open(&lister, grid, set, count))
        return false;
    states->older = ARENA_TRY(work->scratch, int, count);
    lister.codes = ARENA_TRY(work->scratch, int64_t, count);
    if (!states->older || !lister.codes)
        return false;
    list_from(&lister, 0, 0);
    assert(lister.count == count);
    if (!budget_spend(&work->budget, WAIT_WORK * lister.tried + (int64_t)SEARCH_WORK * count))
        return false;
    for (int state = 0; state < count; state++)
        states->older[state] = state_a_cell_later(&lister, state);
    for (int i = 0; i < set->count; i++)
        if (!link_casts(states, &lister, i, work))
            return false;
    return true;
}

static int compare_states(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

int joint_state_after(const struct joint_casts *casts, int state) {
    const int *found =
        bsearch(&state, casts->from, (size_t)casts->count, sizeof state, compare_states);
    return found ? casts->to[found - casts->from] : -1;
}
