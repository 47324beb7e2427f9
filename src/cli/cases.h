/* The second half of parsing a request: its workloads and devices crossed into the cases of its study. */
#pragma once

#include "cli/request.h"

bool rl_request_is_device_key(const char *key);

/* `vary` is "KEY=VALUES", or NULL. */
bool rl_request_make_cases(RlRequest *request, const char *vary, GError **error);

/* Gives each case its figure: from the arguments of --measured, or else, where `typed` is NULL, from its workload. */
bool rl_request_attach_measured(RlRequest *request, char **typed, GError **error);
