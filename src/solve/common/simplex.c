/* The revised simplex method with an explicit inverse. Cost: rows x rows a pivot. */
#include "solve/common/simplex.h"

#define TOLERANCE 1e-9
#define PIVOT_MIN 1e-6

struct simplex simplex_new(struct arena *arena, int rows_max) {
    return (struct simplex){.inverse = ARENA_NEW(arena, double, (rows_max * rows_max)),
                            .amounts = ARENA_NEW(arena, double, rows_max),
                            .duals = ARENA_NEW(arena, double, rows_max),
                            .step = ARENA_NEW(arena, double, rows_max)};
}

static double *inverse_column(const struct simplex *simplex, int row) {
    return simplex->inverse + (size_t)row * (size_t)simplex->rows;
}

void simplex_start(struct simplex *simplex, int rows) {
    simplex->rows = rows;
    for (int row = 0; row < rows; row++)
        for (int place = 0; place < rows; place++)
            inverse_column(simplex, row)[place] = place == row;
}

static void add_multiple(double *restrict sum, const double *restrict terms, double factor,
                         int count) {
    for (int i = 0; i < count; i++)
        sum[i] += factor * terms[i];
}

/* The place whose amount first falls to 0 along `step`, or -1 if none does. Among near ties it
 * takes the steepest, as a small pivot would spoil the inverse (Harris). */
static int leaving_place(const struct simplex *simplex) {
    double limit = -1;
    for (int place = 0; place < simplex->rows; place++) {
        if (simplex->step[place] <= PIVOT_MIN)
            continue;
        double amount = simplex->amounts[place] > 0 ? simplex->amounts[place] : 0;
        double ratio = (amount + TOLERANCE) / simplex->step[place];
        limit = limit < 0 || ratio < limit ? ratio : limit;
    }
    int leaving = -1;
    double steepest = PIVOT_MIN;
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

int simplex_offer(struct simplex *simplex, const struct column *column, struct budget *budget) {
    int rows = simplex->rows;
    double reduced = column->cost;
    for (int i = 0; i < column->count; i++)
        reduced -= column->entries[i] * simplex->duals[column->rows[i]];
    if (reduced > -TOLERANCE)
        return -1;
    memset(simplex->step, 0, (size_t)rows * sizeof(double));
    for (int i = 0; i < column->count; i++)
        add_multiple(simplex->step, inverse_column(simplex, column->rows[i]), column->entries[i],
                     rows);
    int place = leaving_place(simplex);
    if (place < 0)
        return -1;
    if (simplex->amounts[place] < 0)
        simplex->amounts[place] = 0;
    pivot(simplex, simplex->amounts, place);
    for (int row = 0; row < rows; row++)
        simplex->duals[row] += reduced * pivot(simplex, inverse_column(simplex, row), place);
    budget->spent += 100 + (int64_t)rows * (rows + 20) / 2;
    return place;
}
