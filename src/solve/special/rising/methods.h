/* The methods for chains that rise. Each calls only those above it. */
#ifndef GCSOLVE_SOLVE_SPECIAL_RISING_METHODS_H
#define GCSOLVE_SOLVE_SPECIAL_RISING_METHODS_H

#include "solve/common/hungarian.h"
#include "solve/common/nogoods.h"
#include "solve/special/group/instance.h"

/* lagrangian_bound.c
 *
 * A bound on a group's fight that knows that a dead target cannot carry a chain. */

/* The most hits x targets, and the most skills. */
enum { RISING_CELLS_MAX = 160, RISING_SKILLS_MAX = 16, ADVICE_MAX = 128 };

/* A cast with its targets. */
struct attack {
    int skill, length;
    unsigned char targets[MATCHING_MAX];
};

/* An attack that the best fractional plan makes `times` times. */
struct advice {
    struct attack attack;
    double times;
};

/* A cell is one hit of one skill on one target. The hits of all chains are numbered through. */
struct cells {
    int targets, skills;
    int first_hit[RISING_SKILLS_MAX + 1]; /* per skill */
    wide dealt[RISING_CELLS_MAX];         /* in the target's unit */
};

static inline int cell_of(const struct cells *cells, int skill, int position, int target) {
    return (cells->first_hit[skill] + position) * cells->targets + target;
}

static inline int cell_count(const struct cells *cells) {
    return cell_of(cells, cells->skills, 0, 0);
}

/* What some prices prove: the hits that kill the targets are worth at least `due`, and those of one
 * cast at most its skill's `value`. */
struct dual_bound {
    bool hopeless; /* no cast can hurt some target; nothing else is set */
    wide due;
    wide value[RISING_SKILLS_MAX];
    wide relief[RISING_CELLS_MAX]; /* per cell: by how much that hit would lower `due` */
    int advice_count;
    struct advice advice[ADVICE_MAX]; /* most often first */
};

struct attack_lp;

/* False if the group is too large. */
bool cells_fill(struct cells *cells, const struct target_group *group);

struct attack_lp *lagrangian_open(const struct cells *cells, struct work *work);

/* Looks for prices that show `casts[i]` casts of each skill i to be too few for targets with `hp`
 * units left. With `to_the_end`, it goes on to the best ones even then. The dual is always true. */
void lagrangian_solve(struct attack_lp *lp, const wide *hp, const wide *casts, bool to_the_end,
                      struct dual_bound *dual);

/* What the casts are worth beyond what is due. Below 0, they cannot kill everyone. */
wide dual_bound_slack(const struct dual_bound *dual, const wide *casts, int skills);

/* branch_and_bound.c
 *
 * The search attack by attack, which chains that rise need. */

struct attack_search;

/* In work->scratch, where it grows. */
struct attack_search *attack_search_open(const struct target_group *group,
                                         const struct cells *cells, struct work *work);

/* Whether `casts[i]` casts of each skill i kill targets with `hp` units left, by the deadline. A
 * plan that would do so with only some of them may be missed if not all fit in the time. Open if
 * `steps` do not tell. */
enum reply attack_search_find(struct attack_search *search, const wide *hp, const wide *casts,
                              wide deadline, int64_t steps);

/* Adds the attacks found to a plan in work->keep. */
void attack_search_add_plan(const struct attack_search *search, struct plan *plan);

/* Adds repeats of an attack to a plan in work->keep. */
void attack_add(const struct target_group *group, struct work *work, struct plan *plan,
                const struct attack *attack, wide times);

/* bulk_search.c
 *
 * A group whose only skill is a chain that rises, however many attacks it takes. */

struct bulk_search;

/* In work->scratch. */
struct bulk_search *bulk_search_open(const struct target_group *group, const struct cells *cells,
                                     struct work *work);

/* Goes on with its rounds, until the incumbent is proven or the budget's slice ends. */
void bulk_search_run(struct bulk_search *bulk, struct incumbent *incumbent);

/* repair_heuristic.c */

/* For one skill whose chain rises, gives a bound on the attacks and mostly a plan; or an obstacle.
 */
void repair_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif
