/* What explain and report share. */
#ifndef GCSOLVE_CLI_SUBJECT_H
#define GCSOLVE_CLI_SUBJECT_H

#include "batch/batch.h"
#include "view/subject.h"

/* Answers the job as answer_job does, and describes it for the views. */
struct subject subject_solve(struct worker *worker, struct job *job);

/* Under chance, finds how the fights go. That can take as long as solving. */
void subject_add_profile(struct worker *worker, struct subject *subject);

#endif
