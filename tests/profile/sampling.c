/* The thread that samples, with a meter that stands in for CUPTI's. */
#include "profile/cuda/module/sampling.h"
#include "profile/cuda/events.h"
#include "profile/cuda/module/activity.h"
#include "profile/cuda/module/meter.h"
#include "profile/sender.h"
#include "tests/support/support.h"

#include <signal.h>

enum {
    REFUSING,
    FAULTING,
    DEVICES,
};

static const char *_Atomic reasons[DEVICES];
static _Atomic int decodes;

void rl_send(const char *word, const uint64_t *numbers, size_t count, const char *text)
{
    g_assert_true(g_str_equal(word, "unsampled") && count == 1);
    reasons[numbers[0]] = text;
}

void rl_metrics_load(void)
{
}

uint64_t rl_activity_now(void)
{
    return (uint64_t)g_get_monotonic_time() * 1000;
}

const char *rl_activity_error_name(CUptiResult result)
{
    return result == CUPTI_ERROR_NOT_SUPPORTED ? "not supported" : "other";
}

CUptiResult rl_meter_open(RlMeter *meter, CUdevice device, uint64_t nanoseconds G_GNUC_UNUSED)
{
    *meter = (RlMeter){.device = device};
    return device == REFUSING ? CUPTI_ERROR_NOT_SUPPORTED : CUPTI_SUCCESS;
}

CUptiResult rl_meter_run(RlMeter *meter, bool run)
{
    meter->is_running = run;
    return CUPTI_SUCCESS;
}

CUptiResult rl_meter_decode(RlMeter *meter G_GNUC_UNUSED)
{
    if (++decodes == 3)
        raise(SIGFPE);
    return CUPTI_SUCCESS;
}

bool rl_meter_send(RlMeter *meter)
{
    return meter->is_running;
}

static void on_fault(int number G_GNUC_UNUSED)
{
    rl_sampling_escape_fault();
    abort();
}

static void failures_end_the_sampling_alone(void)
{
    sigaction(SIGFPE, &(struct sigaction){.sa_handler = on_fault}, NULL);
    rl_sampling_prepare();
    for (CUdevice device = 0; device < DEVICES; device++)
        rl_sampling_add_device(device);
    for (int i = 0; i < 30000 && !(reasons[REFUSING] && reasons[FAULTING]); i++)
        g_usleep(1000);
    rl_sampling_end();
    g_assert_cmpstr(reasons[REFUSING], ==, "not supported");
    g_assert_cmpstr(reasons[FAULTING], ==, RL_CUDA_SAMPLING_FAULT);
    g_assert_cmpint(decodes, ==, 3);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sampling/failures", failures_end_the_sampling_alone);
    return g_test_run();
}
