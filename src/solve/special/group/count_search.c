/* Logic-based Benders decomposition. The single-target search lists the vectors of casts per skill
 * that win a surrogate in time, and orders them. Whether a vector kills the group is then asked of
 * ever dearer methods:
 * - the cuts that earlier vectors gave;
 * - the cutting-stock program, which gives a new cut or patterns to round and anneal;
 * - the search for an assignment, which is exact unless a chain rises;
 * - the caller's test.
 *
 * Cost: the number of vectors, which is exponential in the skills, times the cost of those. */
#include "solve/special/group/methods.h"

#include "solve/common/method.h"
#include "solve/special/single/decomposition/search.h"
#include "solve/special/single/decomposition/sequence_dfs.h"

/* Every vector is held against every cut, so only the latest are kept. */
enum { CUTS_MAX = 64 };

/* Turns the steps that the decomposition allows a vector into work for annealing. */
enum { ANNEALING_WORK_PER_STEP = 10000 };

/* A vector that has no order yet gets the program only once ordering it costs about as much. */
enum { UNORDERED_STEPS = 5000 };

struct count_search {
    const struct target_group *group;
    const struct kill_test *test;
    struct work *work;
    struct assignment *assignment; /* NULL if the group is too large */
    struct cutting_stock *stock;
    struct single surrogate;
    struct side_constraint kills;
    struct decomposition *decomposition; /* NULL once it has no more to give */
    int *skill_of;                       /* per skill of `surrogate`: the group's */
    int *vector;                         /* the vector in hand */
    struct cut cuts[CUTS_MAX];
    int64_t cuts_found;
    struct plan plan; /* of the last vector that killed */
};

static bool is_cut_off(const struct count_search *search, const struct cut *cut) {
    search->work->budget.spent += 3 * (int64_t)search->surrogate.skill_count;
    return !cut_admits(cut, search->vector, search->surrogate.skill_count);
}

static void keep_cut(struct count_search *search, const struct cut *cut) {
    struct cut *kept = &search->cuts[search->cuts_found++ % CUTS_MAX];
    kept->due = cut->due;
    memcpy(kept->values, cut->values, (size_t)search->surrogate.skill_count * sizeof(wide));
}

static bool anneals(struct count_search *search, const struct stock_solution *solution,
                    const int *order, int length, int64_t steps) {
    struct work *work = search->work;
    struct arena_mark mark = arena_mark(work->scratch);
    struct targeting targeting = targeting_round(solution, order, length, work);
    int64_t effort = (int64_t)wide_min((wide)steps * ANNEALING_WORK_PER_STEP, INT64_MAX);
    bool kills =
        anneal(&targeting, work, effort) && targeting_plan(&targeting, work, &search->plan);
    arena_release(work->scratch, mark);
    return kills;
}

static enum reply test_vector(struct count_search *search, const int *order, int length,
                              wide deadline, int64_t steps) {
    for (int i = 0; i < search->cuts_found && i < CUTS_MAX; i++)
        if (is_cut_off(search, &search->cuts[i]))
            return REPLY_NO;
    const struct stock_solution *solution = NULL;
    if (search->stock) {
        if (order || steps >= UNORDERED_STEPS)
            solution = cutting_stock_solve(search->stock, search->vector, NO_LIMIT);
        if (!solution)
            return REPLY_OPEN;
        if (is_cut_off(search, &solution->cut)) {
            keep_cut(search, &solution->cut);
            return REPLY_NO;
        }
        if (order && anneals(search, solution, order, length, steps))
            return REPLY_YES;
    }
    bool rising = search->group->rising;
    enum reply reply = REPLY_OPEN;
    if (search->assignment)
        reply = assignment_find(search->assignment, search->vector,
                                solution && !rising ? solution->multipliers : NULL, steps);
    if (reply == REPLY_YES && !rising && order)
        search->plan = assignment_plan(search->assignment, order, length);
    if (reply == REPLY_NO || !rising)
        return reply;
    const struct kill_test *test = search->test;
    return test->run ? test->run(test->context, search->vector, deadline, steps, &search->plan)
                     : REPLY_OPEN;
}

static enum reply kills(void *context, const int *counts, const int *order, int length,
                        wide deadline, int64_t steps) {
    struct count_search *search = context;
    int skills[SEQUENCE_CASTS_MAX];
    for (int i = 0; i < search->surrogate.skill_count; i++)
        search->vector[search->skill_of[i]] = counts[i];
    for (int i = 0; order && i < length; i++)
        skills[i] = search->skill_of[order[i]];
    return test_vector(search, order ? skills : NULL, length, deadline, steps);
}

static void offer_plan(void *context, const int *order, int length, struct incumbent *incumbent) {
    const struct count_search *search = context;
    (void)order;
    (void)length;
    group_offer(search->group, search->work, incumbent, search->plan);
}

struct count_search *count_search_open(const struct target_group *group,
                                       const struct kill_test *test, struct work *work) {
    int skills = group->surrogate.skill_count;
    struct count_search *search = ARENA_NEW(work->scratch, struct count_search, 1);
    *search =
        (struct count_search){.group = group,
                              .test = test,
                              .work = work,
                              .assignment = assignment_open(group, work),
                              .kills = {.context = search, .holds = kills, .offer = offer_plan},
                              .skill_of = ARENA_NEW(work->scratch, int, skills),
                              .vector = ARENA_NEW(work->scratch, int, skills)};
    count_search_restart(search, group->surrogate, NULL);
    return search;
}

void count_search_restart(struct count_search *search, struct single surrogate,
                          struct cutting_stock *stock) {
    struct arena *arena = search->work->scratch;
    search->surrogate = surrogate;
    search->stock = stock;
    search->decomposition = NULL;
    if (!stock && !search->assignment)
        return;
    for (int i = 0; i < surrogate.skill_count; i++)
        search->skill_of[i] = group_skill_of(search->group, surrogate.skills[i].id);
    for (int i = 0; i < CUTS_MAX && stock && !search->cuts[i].values; i++)
        search->cuts[i].values = ARENA_NEW(arena, wide, surrogate.skill_count);
    search->decomposition = decomposition_open(&search->surrogate, &search->kills, search->work);
}

void count_search_run(struct count_search *search, struct incumbent *incumbent) {
    if (search->decomposition && !decomposition_run(search->decomposition, search->work, incumbent))
        search->decomposition = NULL;
}
