/* A small linear program whose columns arrive one at a time. It is in floating point: it suggests
 * prices and casts, and proves nothing. */
#ifndef GCSOLVE_SOLVE_COMMON_SIMPLEX_H
#define GCSOLVE_SOLVE_COMMON_SIMPLEX_H

#include "base/arena.h"
#include "base/budget.h"

/* Minimises the cost of amounts of columns that add up to given totals. */
struct simplex {
    int rows;
    double *inverse; /* of the basis, column by column */
    double *amounts; /* per place in the basis */
    double *duals;   /* per row */
    double *step;
};

/* The entries of a column that are not 0. */
struct column {
    double cost;
    int count;
    int *rows;
    double *entries;
};

struct simplex simplex_new(struct arena *arena, int rows_max);

/* Starts with one unit column in each row. The caller then sets `amounts` to the totals, and
 * `duals` to those columns' costs. */
void simplex_start(struct simplex *simplex, int rows);

/* Brings the column into the basis if that lowers the cost. Returns its place there, or -1. */
int simplex_offer(struct simplex *simplex, const struct column *column, struct budget *budget);

#endif
