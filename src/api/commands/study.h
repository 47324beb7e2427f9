/* The options that analyze, compare, rank, run and plot share. */
#pragma once

#include "api/answer.h"
#include "api/request.h"

#define RL_STUDY_OPTIONS "device= vary="

/* The study that the words and those options ask for, with "measured" if it is given. Only the switches of `params`
 * count. */
RlRequest *rl_inquiry_request(const RlInquiry *inquiry, RlRequestParams params, GError **error);
