/* Solving a job: no plan leaves here without passing the replayer. */
#ifndef GCSOLVE_BATCH_ANSWER_H
#define GCSOLVE_BATCH_ANSWER_H

#include "batch/job.h"
#include "rules/result.h"

/* Solves under a fresh budget, of one part in `share` of a row's, and replays the plan. False if
 * there is no result to give. */
bool answer_find(const struct request *request, int share, const struct scenario *scenario,
                 decimal gap, struct work *work, struct result *result,
                 struct diagnostic *diagnostic);

/* Separates the clauses of a message. Returns the text. */
static inline struct text *answer_next_clause(struct text *text) {
    text_add(text, text->length ? "; " : "");
    return text;
}

struct outcome {
    enum status status;
    struct result result; /* empty for an error */
    struct span plan;     /* as text */
    /* The error, why it is infeasible or unproven, notes, a missed `expected`. */
    struct span message;
    bool missed;   /* it missed `expected` */
    bool unproven; /* it counts as that in the totals, as one within --gap does not */
};

/* Answers any job, valid or not. It counts the job in the totals, and tells standard error of an
 * error or a miss. An error makes the job invalid. */
struct outcome answer_job(struct worker *worker, struct job *job);

#endif
