/* The parts of solve that the daily run uses too. */
#ifndef GCSOLVE_CLI_SOLVE_H
#define GCSOLVE_CLI_SOLVE_H

#include "batch/answer.h"

struct action solve_action(const struct request *request);

/* Fills the result columns of an answered job, and writes its row. */
void solve_write_row(struct worker *worker, struct job *job, const struct outcome *outcome);

#endif
