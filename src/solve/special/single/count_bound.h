/* Bounds on an instance that look only at how often each skill is cast. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_COUNT_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_COUNT_BOUND_H

#include "solve/special/single/instance.h"

/* No plan deals more within `ticks`. The pool counts only through each skill's uses. */
wide count_bound_within(const struct single *single, wide ticks);

/* No plan has a better score. NO_LIMIT if the skills' uses do not allow a kill. */
wide count_bound(const struct single *single);

/* An incumbent with that bound and no plan. */
struct incumbent count_bound_incumbent(const struct single *single);

#endif
