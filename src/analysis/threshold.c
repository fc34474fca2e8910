#include "analysis/threshold.h"

#include <assert.h>

enum { GALLOP = 8 };

bool threshold_find(const struct threshold_search *search, struct bracket *bracket) {
    wide stride = search->stride ? search->stride : WIDE_MAX;
    for (bool odd = true; bracket->high > bracket->low + 1; odd = !odd) {
        wide step = 1;
        if (!search->linear && !(search->hopeful && odd)) {
            step = wide_min(stride, (bracket->high - bracket->low) / 2);
            stride = wide_mul(stride, GALLOP);
        }
        wide value = wide_min(bracket->low + step, search->most);
        if (value <= bracket->low || !search->probe(search->context, value, bracket))
            return false;
        assert(bracket->low >= value || bracket->high <= value);
    }
    return true;
}
