#include "solve/common/kernels.h"

#include "base/wide.h"

#include <stddef.h>
#include <string.h>

/* Sums and minima work on two layers at once, which every 64-bit processor can. They take the sign
 * of a difference, as not all can compare such lanes. Products need all 128 bits, for which the
 * scalar multiplier is the fastest. */
typedef uint64_t pair __attribute__((vector_size(16)));

static inline pair load(const uint64_t *from) {
    pair values;
    memcpy(&values, from, sizeof values);
    return values;
}

static inline void store(uint64_t *to, pair values) {
    memcpy(to, &values, sizeof values);
}

static inline uint64_t weighed(uint64_t value, uint64_t weight) {
    return (uint64_t)((uwide)value * weight >> 64);
}

static inline uint64_t slide(uint64_t *sums, const uint64_t *enters, const uint64_t *leaves,
                             ptrdiff_t from, ptrdiff_t count, ptrdiff_t stride, uint64_t window,
                             uint64_t weight) {
#pragma GCC unroll 4
    for (ptrdiff_t i = from; i < count; i += stride) {
        window += enters[i] - leaves[i];
        sums[i] += weighed(window, weight);
    }
    return window;
}

void add_run(uint64_t *sums, int count, const uint64_t *enters, const uint64_t *leaves,
             uint64_t *windows, int stride, int phase, uint64_t weight) {
    if (stride == 1) {
        *windows = slide(sums, enters, leaves, 0, count, 1, *windows, weight);
        return;
    }
    for (int start = 0; start < stride && start < count; start++) {
        uint64_t *window =
            &windows[phase + start < stride ? phase + start : phase + start - stride];
        *window = slide(sums, enters, leaves, start, count, stride, *window, weight);
    }
}

void add_weighed(uint64_t *sums, const uint64_t *bases, int count, const uint64_t *values,
                 uint64_t weight) {
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        sums[i] = bases[i] + weighed(values[i], weight);
}

void add_rows(uint64_t *sums, const uint64_t *bases, int count, const uint64_t *values) {
#pragma GCC unroll 2
    for (int i = 0; i + 2 <= count; i += 2)
        store(sums + i, load(bases + i) + load(values + i));
    if (count % 2)
        sums[count - 1] = bases[count - 1] + values[count - 1];
}

void fill_with(uint64_t *cells, int count, uint64_t value) {
    for (int i = 0; i + 2 <= count; i += 2)
        store(cells + i, (pair){value, value});
    if (count > 0)
        cells[count - 1] = value;
}

void take_first(uint64_t *best, int count, const uint64_t *values, uint64_t cost) {
#pragma GCC unroll 2
    for (int i = 0; i + 2 <= count; i += 2)
        store(best + i, load(values + i) + cost);
    best[count - 1] = values[count - 1] + cost;
}

void take_least(uint64_t *best, int count, const uint64_t *values, uint64_t cost) {
#pragma GCC unroll 2
    for (int i = 0; i + 2 <= count; i += 2) {
        pair old = load(best + i);
        pair change = load(values + i) + cost - old;
        store(best + i, old + (change & -(change >> 63)));
    }
    if (values[count - 1] + cost < best[count - 1])
        best[count - 1] = values[count - 1] + cost;
}

uint64_t lower_to(uint64_t *best, int count, const uint64_t *values, uint64_t cost) {
    pair falls = {0};
#pragma GCC unroll 2
    for (int i = 0; i + 2 <= count; i += 2) {
        pair old = load(best + i);
        pair change = load(values + i) + cost - old;
        pair fall = -change & -(change >> 63);
        falls |= fall;
        store(best + i, old - fall);
    }
    if (count % 2 == 1 && values[count - 1] + cost < best[count - 1]) {
        falls[0] |= best[count - 1] - values[count - 1] - cost;
        best[count - 1] = values[count - 1] + cost;
    }
    return falls[0] | falls[1];
}

uint64_t lower_and_mark(uint64_t *best, int count, const uint64_t *values, uint64_t cost,
                        uint8_t *marks, uint8_t mark) {
    uint64_t falls = 0;
#pragma GCC unroll 2
    for (int i = 0; i < count; i++) {
        uint64_t value = values[i] + cost;
        if (value < best[i]) {
            falls |= best[i] - value;
            best[i] = value;
            marks[i] = mark;
        }
    }
    return falls;
}

int count_within(const uint64_t *best, int count, const uint64_t *values, uint64_t cost,
                 uint64_t slack) {
    enum { STRETCH = 8 };
    int i = 0;
    for (; i + STRETCH <= count; i += STRETCH) {
        pair signs = {0};
#pragma GCC unroll 4
        for (int k = i; k < i + STRETCH; k += 2)
            signs |= load(best + k) + (slack - cost) - load(values + k);
        if ((signs[0] | signs[1]) >> 63)
            break;
    }
    while (i < count && (best[i] + (slack - cost) - values[i]) >> 63 == 0)
        i++;
    return i;
}

bool all_near(const uint64_t *a, const uint64_t *b, int count, uint64_t slack) {
    uint64_t last = a[count - 1] - b[count - 1];
    if (((slack - last) | (slack + last)) >> 63)
        return false;
    pair signs = {0};
    for (int i = 0; i + 2 <= count; i += 2) {
        pair change = load(a + i) - load(b + i);
        signs |= (slack - change) | (slack + change);
    }
    return (signs[0] | signs[1]) >> 63 == 0;
}
