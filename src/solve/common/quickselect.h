/* Hoare's selection, for the beams that keep their best few. */
#ifndef GCSOLVE_SOLVE_COMMON_QUICKSELECT_H
#define GCSOLVE_SOLVE_COMMON_QUICKSELECT_H

/* Puts at `rank` the item that sorting by key would put there, with no greater key before it and no
 * smaller one after it. It is inline so that the two calls cost nothing. */
static inline void quickselect(void *items, int count, int rank, double (*key)(void *items, int i),
                               void (*swap)(void *items, int i, int j)) {
    for (int low = 0, high = count - 1; low < high;) {
        double pivot = key(items, (low + high) / 2);
        int left = low;
        int right = high;
        while (left <= right) {
            while (key(items, left) < pivot)
                left++;
            while (key(items, right) > pivot)
                right--;
            if (left <= right)
                swap(items, left++, right--);
        }
        if (rank >= left)
            low = left;
        else if (rank <= right)
            high = right;
        else
            return;
    }
}

#endif
