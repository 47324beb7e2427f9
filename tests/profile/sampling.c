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
static _Atomic int decodes, openings;
static GMutex driver; /* holds the opening up */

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
    g_mutex_lock(&driver);
    g_mutex_unlock(&driver);
    g_assert_true(rl_sampling_is_own_thread());
    g_assert_false(rl_sampling_wait_until_ready());
    openings++;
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

static void assert_has_opened(void)
{
    g_assert_cmpint(openings, ==, 1);
}

/* The handler stands for the destructor of something that CUPTI makes while it opens the counters. */
static void exit_waits_for_the_opening(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
        g_test_trap_assert_passed();
        return;
    }
    g_mutex_lock(&driver);
    rl_sampling_prepare();
    rl_sampling_add_device(REFUSING);
    rl_sampling_wait_at_exit();
    atexit(assert_has_opened);
    g_mutex_unlock(&driver);
    exit(0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sampling/failures", failures_end_the_sampling_alone);
    g_test_add_func("/sampling/exit", exit_waits_for_the_opening);
    return g_test_run();
}
