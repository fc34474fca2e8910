/* Chooses among the methods for a duel. */
#include "solve/timed/duel.h"

void duel_search(const struct duel *duel, struct work *work, struct best *best) {
    (void)duel;
    (void)work;
    (void)best;
}
