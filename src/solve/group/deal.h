/* While chains do not rise, casts can be aimed in one order and made in another. */
#ifndef GCSOLVE_SOLVE_GROUP_DEAL_H
#define GCSOLVE_SOLVE_GROUP_DEAL_H

#include "solve/group/instance.h"

/* The most casts in the plans given to deal_sorted and deal_out. */
enum { DEAL_CASTS_MAX = 5000 };

/* Adds a cast to a plan in `arena`, and its damage to `taken`, per target. Dead targets are left
 * out and the later hits move up, which only makes them stronger. */
void add_live_cast(const struct group *group, struct arena *arena, struct plan *plan,
                   decimal *taken, const struct plan_item *step);

/* The casts of `order` in work->scratch, those with the strongest first hit first. */
struct plan deal_sorted(const struct group *group, struct work *work, const struct plan *order);

/* The casts of `aimed` in work->keep, each in the next place that its skill has in `order`. Those
 * that find no place come last. */
struct plan deal_out(const struct group *group, struct work *work, const struct plan *aimed,
                     const struct plan *order);

/* The skill of each cast of `order`, in work->scratch. */
int *unfold_skills(const struct group *group, struct work *work, const struct plan *order);

#endif
