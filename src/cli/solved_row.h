/* What explain and report share. */
#ifndef GCSOLVE_CLI_SOLVED_ROW_H
#define GCSOLVE_CLI_SOLVED_ROW_H

#include "batch/answer.h"
#include "view/solved_row.h"

/* What the tables call the resource; may be empty. All files of a run have one header, so it is
 * the same for every row. */
struct span resource_name(struct arena *arena, const struct batch *batch);

/* Describes an answered job for the views. */
struct solved_row solved_row_of(struct worker *worker, const struct job *job,
                                const struct outcome *outcome, struct span resource);

/* Under chance, finds how the fights go. That can take as long as solving. Where both sides
 * act, it plays up to `fights` of them. */
void solved_row_add_profile(struct worker *worker, struct solved_row *solved, int fights);

#endif
