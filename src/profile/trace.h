/* The events of all of a program's processes, read into a tally for each GPU. */
#pragma once

#include "profile/tally.h"

typedef struct {
    GPtrArray *tallies; /* RlTally */
    GHashTable *names;  /* mangled */
    size_t name_bytes;
    uint32_t processes;
    uint32_t unfinished; /* processes that have not sent their last event */
    uint64_t events;
    uint64_t graph_kernels;

    uint64_t lost; /* operations without a time, or that CUPTI dropped, and lines that made no sense */
    /* The first of each kind, as the module put it; or NULL. */
    char *failure; /* why a process could not be traced */
    char *refusal; /* why counting stopped */
    char *single;  /* why replays stopped */
} RlTrace;

RlTrace *rl_trace_new(void);
void rl_trace_free(RlTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlTrace, rl_trace_free)

/* One process's events. */
typedef struct RlTraceReader RlTraceReader;

RlTraceReader *rl_trace_reader_new(RlTrace *trace);
void rl_trace_reader_free(RlTraceReader *reader);

/* Reads a line, without its end. */
void rl_trace_reader_add(RlTraceReader *reader, const char *line);

/* The mangled name of the kernel that the process is counting now, or NULL. */
const char *rl_trace_reader_counting(const RlTraceReader *reader);

/* Whether any GPU ran or allocated anything. */
bool rl_trace_has_work(const RlTrace *trace);
