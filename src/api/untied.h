/* Profiles that do not name the device that they ran on. */
#pragma once

#include "api/request.h"

/* The times of kernels whose work is unknown can be projected, but not predicted. So a profile with many of those is
 * taken to have run on the request's device. Fails where there are several. */
bool rl_request_tie_profiles(RlRequest *request, GError **error);
