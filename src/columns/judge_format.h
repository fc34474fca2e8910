/* The input formats of the online judge: integers separated by white space.
 *
 *     mana      N M K, then N times: cost damage     (M is the HP, K the step)
 *     cooldown  N HP,  then N times: cooldown damage
 *     bounce    N,     then N times: hp              (the hits are 9, 3 and 1) */
#ifndef GCSOLVE_COLUMNS_JUDGE_FORMAT_H
#define GCSOLVE_COLUMNS_JUDGE_FORMAT_H

#include "base/diagnostic.h"
#include "rules/scenario.h"

static inline bool judge_has(enum kind kind) {
    return kind_specs[kind].judge_format != JUDGE_NONE;
}

/* Reads one problem of a kind that the judge has. A failure sets the diagnostic's line. */
bool judge_read(struct arena *arena, enum kind kind, struct span text, struct scenario *scenario,
                struct diagnostic *diagnostic);

#endif
