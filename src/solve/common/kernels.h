/* The inner loops, over layers of HP. Values are below 2^62, and a weight is a chance times 2^64.
 */
#ifndef GCSOLVE_SOLVE_COMMON_KERNELS_H
#define GCSOLVE_SOLVE_COMMON_KERNELS_H

#include <stdbool.h>
#include <stdint.h>

/* Adds a run's share to `count` sums. A sum of the run's values slides along: one enters and one
 * leaves at each layer, and `windows` keeps one for each residue of the stride. */
void add_run(uint64_t *sums, int count, const uint64_t *enters, const uint64_t *leaves,
             uint64_t *windows, int stride, int phase, uint64_t weight);

/* Sets each sum to its base, which may be itself, plus a weighed value. */
void add_weighed(uint64_t *sums, const uint64_t *bases, int count, const uint64_t *values,
                 uint64_t weight);

/* The same with no weight. */
void add_rows(uint64_t *sums, const uint64_t *bases, int count, const uint64_t *values);

void fill_with(uint64_t *cells, int count, uint64_t value);

/* Sets each of `best` to `cost` plus its value; the second, only where that is less. */
void take_first(uint64_t *best, int count, const uint64_t *values, uint64_t cost);
void take_least(uint64_t *best, int count, const uint64_t *values, uint64_t cost);

/* As take_least, for any count. Returns the bitwise or of all that it took off. The second also
 * puts `mark` wherever it does. */
uint64_t lower_to(uint64_t *best, int count, const uint64_t *values, uint64_t cost);
uint64_t lower_and_mark(uint64_t *best, int count, const uint64_t *values, uint64_t cost,
                        uint8_t *marks, uint8_t mark);

/* How many of the first values, with `cost` added, are at most `slack` above `best`. */
int count_within(const uint64_t *best, int count, const uint64_t *values, uint64_t cost,
                 uint64_t slack);

bool all_near(const uint64_t *a, const uint64_t *b, int count, uint64_t slack);

#endif
