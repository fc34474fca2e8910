/* Whether seeded fights bear out a result. */
#ifndef GCSOLVE_RULES_DUEL_AUDIT_H
#define GCSOLVE_RULES_DUEL_AUDIT_H

#include "rules/duel/sample.h"
#include "rules/result.h"

/* False after an illegal move, or a score that a strategy between the answer and the bound has less
 * than one chance in 10^9 to make. The sample has at most SAMPLE_CHECKED_FIGHTS. */
bool sample_bears_out(const struct fight_sample *sample, enum kind kind,
                      const struct result *result);

#endif
