/* For --estimate: the best value known stands in for an answer that is not proven. */
#ifndef GCSOLVE_ANALYSIS_ESTIMATE_H
#define GCSOLVE_ANALYSIS_ESTIMATE_H

#include "base/text.h"
#include "rules/result.h"
#include "rules/scenario.h"

/* The widest gaps between answer and bound behind some estimates. Zeroed, it has none. */
struct estimate_gap {
    double percent; /* of the bound */
    double points;  /* of a chance */
};

/* Makes both the answer and the bound of an unproven result its best value known: the answer, or a
 * duel's win rate. Widens `gap` to the one that it had. False, with nothing changed, if the result
 * is proven or has no such value. */
bool estimate_settle(struct arena *scratch, const struct scenario *scenario, struct result *result,
                     struct estimate_gap *gap);

void estimate_gap_widen(struct estimate_gap *gap, struct estimate_gap other);

/* Adds ", with a gap of up to 3.2%". */
void estimate_write_gap(struct text *text, struct estimate_gap gap);

/* How a message on a figure that is missing for lack of a proof ends. */
static inline const char *estimate_advice(bool estimating) {
    return estimating ? "" : "; --estimate uses the best value known";
}

#endif
