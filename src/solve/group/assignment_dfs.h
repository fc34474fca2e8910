/* Whether given numbers of casts can kill a pack, if every chain had its strongest hits first. */
#ifndef GCSOLVE_SOLVE_GROUP_ASSIGNMENT_DFS_H
#define GCSOLVE_SOLVE_GROUP_ASSIGNMENT_DFS_H

#include "solve/common/nogoods.h"
#include "solve/group/instance.h"

struct table;

/* In work->scratch, where it grows. NULL if the pack has too many foes or hits. */
struct table *table_open(const struct pack *pack, struct work *work);

/* For `counts[i]` casts of each move i. Open if about `steps` do not tell. */
enum reply table_find(struct table *table, const int *counts, int64_t steps);

/* A plan in work->keep, just after table_find has said yes, if no chain rises. It casts those moves
 * in `order`, less any that are not needed. */
struct plan table_plan(struct table *table, const int *order, int length);

#endif
