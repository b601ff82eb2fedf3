#include "base/quantile.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void quantile_sort(double *values, int count) {
    if (count > 1)
        qsort(values, (size_t)count, sizeof *values, ascending);
}

double quantile_of(const double *sorted, int count, double share) {
    double position = share * (count - 1);
    int below = (int)position;
    if (below >= count - 1)
        return sorted[count - 1];
    return sorted[below] + (position - below) * (sorted[below + 1] - sorted[below]);
}
