#include "solve/common/quickselect.h"

#include <assert.h>

double quickselect(double *values, int count, int rank) {
    assert(rank >= 0 && rank < count);
    for (int low = 0, high = count - 1; low < high;) {
        double pivot = values[rank];
        int up = low;
        int down = high;
        while (up <= down) {
            while (values[up] < pivot)
                up++;
            while (values[down] > pivot)
                down--;
            if (up <= down) {
                double value = values[up];
                values[up++] = values[down];
                values[down--] = value;
            }
        }
        if (down < rank)
            low = up;
        if (rank < up)
            high = down;
    }
    return values[rank];
}
