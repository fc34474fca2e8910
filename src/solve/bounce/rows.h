/* The ways to kill one foe, when each level's hits have a price. */
#ifndef GCSOLVE_SOLVE_BOUNCE_ROWS_H
#define GCSOLVE_SOLVE_BOUNCE_ROWS_H

#include "base/budget.h"
#include "solve/bounce/group.h"

/* Fractional counts are held in this many parts of a hit. */
#define GRAIN ((wide)1 << 20)

/* What a foe can get from one attack: a level's hit, or a miss, whose level is past the last. */
struct option {
    wide damage, price;
    int level;
};

/* A foe's rows of at most `attacks` hits. The cheapest fractional row mixes `strong` and `weak`. */
struct rows {
    wide hp, attacks;
    int levels;
    int option_count;
    struct option options[LEVELS_MAX + 1]; /* weakest first */
    const struct option *strong, *weak;
    wide least; /* the cost of that row, rounded up: no row costs less */
};

/* `prices` must not rise, and `attacks` first hits must kill the foe. A price times `attacks`, or
 * times the foe's HP, must stay within 2^125. */
void rows_open(struct rows *rows, const struct foe *foe, int levels, const wide *prices,
               wide attacks);

/* Writes the cheapest fractional row, in grains, rounded so that it kills. */
void rows_fractional(const struct rows *rows, wide *row);

/* The most by which `least` can fall for each further attack. */
wide rows_relief(const struct rows *rows);

/* Writes a row that is the cheapest to within `tolerance`, or the best of about `steps` tried.
 * Returns a cost that no row is below. */
wide rows_cheapest(const struct rows *rows, wide tolerance, int64_t steps, struct budget *budget,
                   wide *row);

/* A request for the rows that cost at most `limit`, those nearest to `centre` first. */
struct listing {
    const wide *centre;
    wide limit;
    int64_t steps; /* the most to take */
    /* Gets each row, and returns how many more are welcome. At 0 the listing ends with the rows
     * that are about as near, and below 0 at once. */
    int (*take)(void *context, const wide *row, wide cost);
    void *context;
};

/* True if every row within the limit was listed, or else one that needs no more of any level or
 * only trades hits for weaker ones. */
bool rows_list(const struct rows *rows, const struct listing *listing, struct budget *budget);

#endif
