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
        wide guess = search->guess ? search->guess(search->context, bracket) : value;
        if (guess > bracket->low && guess < bracket->high)
            value = guess;
        if (value <= bracket->low || !search->probe(search->context, value, bracket))
            return false;
        assert(bracket->low >= value || bracket->high <= value);
    }
    return true;
}

/* Two thresholds: where the values begin to fit, and where they are past. Any probe serves both. */
struct bisection {
    const struct tuner *tuner;
    bool answer_rises;
    bool failed;
    struct bracket start, end;
    wide margin; /* by which the next guess must be inside its bracket */
};

static void narrow(struct bracket *bracket, wide value, struct sides sides,
                   enum position threshold) {
    /* Estimates need not be monotone, and must not turn a bracket inside out. */
    if (value <= bracket->low || value >= bracket->high)
        return;
    if (sides.most < threshold)
        bracket->low = value;
    if (sides.least >= threshold)
        bracket->high = value;
}

static bool probe(void *context, wide value, struct bracket *bracket) {
    struct bisection *bisection = context;
    const struct tuner *tuner = bisection->tuner;
    struct sides sides;
    bisection->failed = !tuner->place(tuner->context, (int64_t)value, &sides);
    if (bisection->failed)
        return false;
    if (!bisection->answer_rises)
        sides = (struct sides){LIES_ABOVE - sides.most, LIES_ABOVE - sides.least};
    narrow(&bisection->start, value, sides, LIES_WITHIN);
    narrow(&bisection->end, value, sides, LIES_ABOVE);
    return bracket->low >= value || bracket->high <= value;
}

/* The margin doubles, so that bad guesses soon give way to bisection. */
static wide guess(void *context, const struct bracket *bracket) {
    struct bisection *bisection = context;
    const struct tuner *tuner = bisection->tuner;
    bool of_top = (bracket == &bisection->end) == bisection->answer_rises;
    wide least = bracket->low + bisection->margin;
    wide most = bracket->high - bisection->margin;
    wide value = 0;
    if (least > most || !tuner->guess || !tuner->guess(tuner->context, of_top, &value))
        return bracket->low;
    bisection->margin *= 2;
    return wide_max(least, wide_min(value, most));
}

bool tuning_bisect(const struct tuner *tuner, bool answer_rises, struct tuning *tuning) {
    struct bracket all = {tuner->first - 1, (wide)tuner->last + 1};
    struct bisection bisection = {tuner, answer_rises, .start = all, .end = all, .margin = 1};
    struct threshold_search search = {probe, &bisection, .most = tuner->last, .guess = guess};
    const struct bracket *start = &bisection.start;
    const struct bracket *end = &bisection.end;
    bool has_start = threshold_find(&search, &bisection.start);
    bisection.margin = 1;
    bool has_end = !bisection.failed && threshold_find(&search, &bisection.end);
    bool some_fit = start->high <= end->low;
    *tuning = (struct tuning){has_start && some_fit ? (int64_t)start->high : TUNING_UNPROVEN,
                              has_end && some_fit ? (int64_t)end->low : TUNING_UNPROVEN,
                              TUNING_NONE, (int64_t)end->high};
    if (end->high <= start->low + 1)
        tuning->least = tuning->greatest = TUNING_NONE;
    return !bisection.failed;
}

struct tuning tuning_scan(const struct tuner *tuner) {
    struct tuning tuning = {TUNING_NONE, TUNING_NONE, TUNING_NONE, TUNING_NONE};
    bool has_fitted = false;
    int64_t gap = TUNING_NONE; /* the first value that misses, after one that fits */
    for (int64_t value = tuner->first; value <= tuner->last; value++) {
        struct sides sides;
        if (!tuner->place(tuner->context, value, &sides) || sides.most < LIES_WITHIN ||
            sides.least > LIES_WITHIN) {
            if (has_fitted && gap == TUNING_NONE)
                gap = value;
            continue;
        }
        bool fits = sides.least == sides.most;
        tuning.greatest = fits ? value : TUNING_UNPROVEN;
        if (tuning.least == TUNING_NONE)
            tuning.least = tuning.greatest;
        if (fits)
            tuning.hole = gap;
        has_fitted |= fits;
    }
    return tuning;
}
