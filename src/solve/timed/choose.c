/* Chooses among the methods for a duel. */
#include "solve/counts/counts.h"
#include "solve/timed/duel.h"

void duel_search(const struct duel *duel, struct work *work, struct best *best) {
    counts_run(counts_open(duel, NULL, work), work, best);
}
