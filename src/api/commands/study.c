#include "api/commands/study.h"

RlRequest *rl_inquiry_request(const RlInquiry *inquiry, RlRequestParams params, GError **error)
{
    params.words = inquiry->words;
    params.devices = rl_query_values(inquiry->options, "device");
    params.vary = rl_query_values(inquiry->options, "vary");
    params.measured = rl_query_values(inquiry->options, "measured");
    return rl_request_new(inquiry->context, &params, error);
}
