/* One launch, copy or fill on a device. Private to this folder. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t start, end; /* nanoseconds */
    uint32_t task;       /* shared by those that are taken to do the same work */
    uint32_t is_copy;    /* a copy engine may run it, without making the device busy */
} RlSpan;

/* How much of a task's work falls into one sample. */
typedef struct {
    uint32_t task;
    float launches;
} RlOverlap;
