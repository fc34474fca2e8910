/* The revised simplex method with an explicit inverse. Cost: rows x rows a pivot. */
#include "solve/common/simplex.h"

#include <assert.h>

struct simplex simplex_new(struct arena *arena, int rows_max) {
    return (struct simplex){.rows_max = rows_max,
                            .tolerance = 1e-9,
                            .inverse = ARENA_NEW(arena, double, (rows_max * rows_max)),
                            .amounts = ARENA_NEW(arena, double, rows_max),
                            .duals = ARENA_NEW(arena, double, rows_max),
                            .step = ARENA_NEW(arena, double, rows_max),
                            .entry_rows = ARENA_NEW(arena, int, rows_max + 1),
                            .entries = ARENA_NEW(arena, double, rows_max + 1)};
}

static double *inverse_column(const struct simplex *simplex, int row) {
    return simplex->inverse + (size_t)row * (size_t)simplex->rows_max;
}

void simplex_start(struct simplex *simplex, double perturbation) {
    simplex->rows = 0;
    simplex->perturbation = perturbation;
}

int simplex_add_row(struct simplex *simplex, double total, double cost) {
    int row = simplex->rows++;
    assert(row < simplex->rows_max);
    memset(inverse_column(simplex, row), 0, (size_t)simplex->rows_max * sizeof(double));
    inverse_column(simplex, row)[row] = 1;
    simplex->amounts[row] = total + simplex->perturbation * (64 + row * 37 % 101);
    simplex->duals[row] = cost;
    return row;
}

static void add_multiple(double *restrict sum, const double *restrict terms, double factor,
                         int count) {
    for (int i = 0; i < count; i++)
        sum[i] += factor * terms[i];
}

/* The place whose amount first falls to 0 along `step`, or -1 if none does. Among near ties it
 * takes the steepest, as a small pivot would spoil the inverse (Harris). */
static int leaving_place(const struct simplex *simplex) {
    double pivot_min = 1000 * simplex->tolerance;
    double limit = -1;
    for (int place = 0; place < simplex->rows; place++) {
        if (simplex->step[place] <= pivot_min)
            continue;
        double amount = simplex->amounts[place] > 0 ? simplex->amounts[place] : 0;
        double ratio = (amount + simplex->tolerance) / simplex->step[place];
        if (limit < 0 || ratio < limit)
            limit = ratio;
    }
    int leaving = -1;
    double steepest = pivot_min;
    for (int place = 0; place < simplex->rows; place++)
        if (simplex->step[place] > steepest &&
            simplex->amounts[place] <= limit * simplex->step[place] * (1 + 1e-15)) {
            leaving = place;
            steepest = simplex->step[place];
        }
    return leaving;
}

/* Restates a vector over the basis after the column of `step` has taken `place`. */
static double pivot(const struct simplex *simplex, double *vector, int place) {
    double share = vector[place] / simplex->step[place];
    if (share != 0)
        add_multiple(vector, simplex->step, -share, simplex->rows);
    vector[place] = share;
    return share;
}

double simplex_reduced_cost(const struct simplex *simplex, double cost) {
    for (int i = 0; i < simplex->entry_count; i++)
        cost -= simplex->entries[i] * simplex->duals[simplex->entry_rows[i]];
    return cost;
}

int simplex_offer(struct simplex *simplex, double cost, struct budget *budget) {
    int rows = simplex->rows;
    int count = simplex->entry_count;
    double reduced = simplex_reduced_cost(simplex, cost);
    simplex->entry_count = 0;
    budget->spent += 5 + count;
    if (!(reduced < -simplex->tolerance))
        return -1;
    memset(simplex->step, 0, (size_t)rows * sizeof(double));
    for (int i = 0; i < count; i++)
        add_multiple(simplex->step, inverse_column(simplex, simplex->entry_rows[i]),
                     simplex->entries[i], rows);
    budget->spent += 100 + (int64_t)rows * (count + 16) / 2;
    int place = leaving_place(simplex);
    if (place < 0)
        return -1;
    if (simplex->amounts[place] < 0)
        simplex->amounts[place] = 0;
    pivot(simplex, simplex->amounts, place);
    for (int row = 0; row < rows; row++) {
        double share = pivot(simplex, inverse_column(simplex, row), place);
        simplex->duals[row] += reduced * share;
        budget->spent += share != 0 ? rows * 2 / 3 : 0;
    }
    return place;
}
