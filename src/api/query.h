/* The inside of a RooflineQuery. */
#pragma once

#include "api/roofline.h"
#include "core/error.h"

typedef struct {
    RooflineMessageFunction *warn, *note;
    RooflineProgressFunction *progress;
    RooflineStopFunction *should_stop;
    void *warn_data, *note_data, *progress_data, *stop_data;
} RlCallbacks;

typedef struct {
    char *name;
    GPtrArray *values; /* char *, then NULL; or NULL for a switch */
} RlQueryOption;

struct RooflineQuery {
    GPtrArray *words; /* char *, then NULL */
    GArray *options;  /* RlQueryOption */
    RlCallbacks callbacks;
};

/* Without its words, which may be a million. */
RooflineQuery *rl_query_copy_options(const RooflineQuery *query);

/* Fails unless each option is among the names, which have a space between them. Those that take a value end in "=". */
bool rl_query_check(const RooflineQuery *query, const char *names, GError **error);

/* All the values of an option, and the last of them. Each is NULL where it was not given. */
const char *const *rl_query_values(const RooflineQuery *query, const char *name);
const char *rl_query_value(const RooflineQuery *query, const char *name);

bool rl_query_has(const RooflineQuery *query, const char *name);
