/* How the sampling of a device went. */
#pragma once

#include <stdint.h>

typedef struct {
    double used;    /* seconds of samples that were shared out */
    double spoilt;  /* seconds of those that were not, as the device was also working for another process */
    double foreign; /* seconds for which it was busy while the program had nothing on it */
    int64_t offset; /* nanoseconds, as last added to the samples' times */
} RlSamplingSummary;
