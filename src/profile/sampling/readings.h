/* The samples from which the tasks' work is worked out, each with what ran during it. Its memory is bounded: of a task
 * that is seen often, it keeps a random choice from the whole run. Private to this folder. */
#pragma once

#include "profile/sampling/sample.h"
#include "profile/sampling/span.h"

#include <glib.h>

typedef struct {
    RlSample sample;
    uint32_t count; /* of its overlaps, which follow those of the reading before. Each is of another task */
    float crowding; /* the share of its spans' time in which another ran too */
    float lot;      /* from 0 to 1: those with the lowest are kept */
    float weight;   /* the number of samples that it stands for */
} RlReading;

typedef struct {
    GArray *readings; /* RlReading, in order */
    GArray *overlaps; /* RlOverlap */
} RlReadingList;

void rl_reading_list_clear(RlReadingList *list);

typedef struct RlReadings RlReadings;

RlReadings *rl_readings_new(void);
void rl_readings_free(RlReadings *readings);

/* Several overlaps may be of one task. */
void rl_readings_add(RlReadings *readings, const RlSample *sample, float crowding, const RlOverlap *overlaps,
                     guint count);

/* Drops those that overlap this time: something ran then that they do not list. */
void rl_readings_forget(RlReadings *readings, uint64_t start, uint64_t end);

/* A copy of those that are worth their cost, with their weights. */
RlReadingList rl_readings_choose(const RlReadings *readings);
