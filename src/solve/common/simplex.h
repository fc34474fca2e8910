/* A small linear program whose columns arrive one at a time. It is in floating point: it suggests
 * prices and casts, and proves nothing. */
#ifndef GCSOLVE_SOLVE_COMMON_SIMPLEX_H
#define GCSOLVE_SOLVE_COMMON_SIMPLEX_H

#include "base/arena.h"
#include "base/budget.h"

/* Minimises the cost of amounts of columns that add up to given totals. */
struct simplex {
    int rows, rows_max;
    double *inverse; /* of the basis, column by column */
    double *amounts; /* per place in the basis */
    double *duals;   /* per row */
    double *step;
    double perturbation;
    double tolerance; /* on costs and amounts; the caller may lower it */

    /* The column in hand: its entries that are not 0, and their rows. */
    int entry_count;
    int *entry_rows;
    double *entries;
};

struct simplex simplex_new(struct arena *arena, int rows_max);

/* Starts anew, with no rows. Each total will be raised by a different multiple, about 100, of
 * `perturbation`, so that the pivots do not go round in circles. */
void simplex_start(struct simplex *simplex, double perturbation);

/* Adds a row, before any column is offered, and returns it. Its unit column, at `cost`, fills it at
 * first, and has the place of the same number. */
int simplex_add_row(struct simplex *simplex, double total, double cost);

/* Sets an entry of the column in hand, once for each row at most. */
static inline void simplex_put(struct simplex *simplex, int row, double entry) {
    simplex->entry_rows[simplex->entry_count] = row;
    simplex->entries[simplex->entry_count] = entry;
    simplex->entry_count += entry != 0;
}

double simplex_reduced_cost(const struct simplex *simplex, double cost);

/* Brings the column in hand into the basis if that lowers the cost, and empties it. Returns its
 * place there, or -1. */
int simplex_offer(struct simplex *simplex, double cost, struct budget *budget);

#endif
