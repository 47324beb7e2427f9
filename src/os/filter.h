/* A child process that reads what we send it, and whose output goes to files. No shell is involved. */
#pragma once

#include "core/error.h"
#include "os/system.h"

/* The file, as the child names it, that holds what we send. */
#define RL_OS_FILTER_INPUT RL_ON_LINUX_OR_WINDOWS("/dev/stdin", "input")

typedef struct RlFilter RlFilter;

typedef struct {
    const char *const *arguments; /* the first is the program's absolute path; none has a quote; NULL ends them */
    const char *folder;           /* its working directory */
    const char *output, *errors;  /* names of the files in `folder` that receive its two output streams */
} RlFilterParams;

RlFilter *rl_os_filter_start(const RlFilterParams *params, GError **error);

/* Sends the whole input, once. A child that stops reading is no error here, provided that SIGPIPE is not fatal. */
void rl_os_filter_send(RlFilter *filter, const char *bytes, size_t length);

/* Ends the input, waits for the child and frees `filter`. Returns whether the child exited with status 0. */
bool rl_os_filter_finish(RlFilter *filter);
