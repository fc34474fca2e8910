/* Whether given numbers of casts can kill a group, if every chain had its strongest hits first. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_ASSIGNMENT_DFS_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_ASSIGNMENT_DFS_H

#include "solve/common/nogoods.h"
#include "solve/special/group/lagrangian_bound.h"

struct assignment;

/* In work->scratch, where it grows. NULL if the group has too many targets or hits. */
struct assignment *assignment_open(const struct group *group, struct work *work);

/* For `counts[i]` casts of each skill i. Open if about `steps` do not tell. It prunes by damage, or
 * by `multipliers` if they are given, which must have a cut and be for chains that do not rise. */
enum reply assignment_find(struct assignment *table, const int *counts,
                           const struct multipliers *multipliers, int64_t steps);

/* A plan in work->keep, just after assignment_find has said yes, if no chain rises. It casts those
 * skills in `order`, less any that are not needed. */
struct plan assignment_plan(struct assignment *table, const int *order, int length);

#endif
