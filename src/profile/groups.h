/* Sorts a GPU's launches into groups that did the same work, and gives each group the counters that fit it best. */
#pragma once

#include "profile/tally.h"

typedef struct {
    const RlTallyRow *first; /* its earliest row, for the name, the shape and the stream */
    double count, timed;     /* launches; those of them with a time */
    double seconds;          /* of the timed ones */
    double size;             /* as in a row */
    RlCounts counts;         /* of one launch */
    bool estimated;
} RlLaunchGroup;

/* RlLaunchGroup, in the order in which they appeared. A row that is no kernel is a group by itself. */
GArray *rl_tally_groups(const RlTally *tally);
