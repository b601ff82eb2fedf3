/* Order statistics of samples. */
#pragma once

/* Ascending. No value may be NaN. */
void quantile_sort(double *values, int count);

/* The value below which `share` of a sorted, non-empty sample lies, interpolated as R and NumPy
 * do by default. */
double quantile_of(const double *sorted, int count, double share);
