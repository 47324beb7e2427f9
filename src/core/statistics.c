#include "core/statistics.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double rl_percentile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, ascending);
    double position = share * (double)(count - 1);
    size_t below = (size_t)position;
    if (below + 1 >= count)
        return values[count - 1];
    return values[below] + (position - (double)below) * (values[below + 1] - values[below]);
}

double rl_median(double *values, size_t count)
{
    return rl_percentile(values, count, 0.5);
}

double rl_spread(double *values, size_t count)
{
    double median = rl_median(values, count);
    return median > 0 ? (rl_percentile(values, count, 0.75) - rl_percentile(values, count, 0.25)) / median : 0;
}
