/* Order statistics. Each function sorts `values` in place; `count` is at least 1. */
#pragma once

#include <stddef.h>

/* `share` runs from 0 to 1; interpolates between neighbours. */
double rl_percentile(double *values, size_t count, double share);

double rl_median(double *values, size_t count);

/* The interquartile range over the median. */
double rl_spread(double *values, size_t count);
