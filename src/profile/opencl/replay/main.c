/* Counts one captured launch. It is a plain OpenCL program that `roofline profile` starts under Oclgrind:
 *     oclgrind --plugins opencl-plugin.so opencl-replay STORE OFFSET
 * Its output is the line of profile/opencl/replayed.h. */
#include "os/memory_file.h"
#include "profile/opencl/replay/estimate.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    WALL_SECONDS = 10 * RL_REPLAY_CPU_SECONDS,
    DEFAULT_GROUP = 64,
};

static const rlim_t own_address_space = (rlim_t)3 << 30;

static void set_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0)
        setrlimit(resource, &(struct rlimit){MIN(limit.rlim_cur, most), limit.rlim_max});
}

/* A core file would put the program's data on the disk. The launcher leaves its signals blocked. */
static void confine(const RlCapture *capture, size_t store_size)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0);
    set_limit(RLIMIT_CPU, RL_REPLAY_CPU_SECONDS);
    alarm(WALL_SECONDS);
    rlim_t mapped = store_size;
    for (uint64_t i = 0; i < capture->argument_count; i++)
        mapped += capture->arguments[i].size;
    set_limit(RLIMIT_AS, own_address_space + mapped);
}

/* A kernel that leaves the size of its work-groups to the driver must work with any. */
static RlNdRange with_groups(RlNdRange range)
{
    if (range.local[0])
        return range;
    range.local[0] = DEFAULT_GROUP;
    while (range.global[0] % range.local[0])
        range.local[0]--;
    range.local[1] = range.local[2] = 1;
    return range;
}

static bool open_device(RlReplay *replay, GError **error)
{
    cl_platform_id platform = NULL;
    char name[sizeof "Oclgrind"] = "";
    if (clGetPlatformIDs(1, &platform, NULL) ||
        clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL) || !g_str_equal(name, "Oclgrind") ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &replay->device, NULL))
        return rl_fail(error, RL_ERROR_FAILED, "Oclgrind's device is missing");
    replay->context = clCreateContext(NULL, 1, &replay->device, NULL, NULL, NULL);
    replay->queue = clCreateCommandQueue(replay->context, replay->device, 0, NULL);
    return true;
}

/* The first build's error is the one to tell. */
static bool count(RlReplay *replay, double numbers[RL_REPLAYED_COUNT], GError **error)
{
    for (RlBuild build = 0; build < RL_BUILD_COUNT; build++) {
        g_autoptr(GError) failure = NULL;
        if (rl_replay_build(replay, build, &failure) && rl_replay_bind(replay, &failure) &&
            rl_replay_estimate(replay, numbers, &failure)) {
            numbers[RL_REPLAYED_IS_ROUGH] = numbers[RL_REPLAYED_IS_ROUGH] || build == RL_BUILD_UNOPTIMISED;
            g_clear_error(error);
            return true;
        }
        const bool is_final = failure->code != RL_ERROR_UNSUPPORTED;
        if (is_final)
            g_clear_error(error);
        if (!*error)
            *error = g_steal_pointer(&failure);
        if (is_final)
            break;
    }
    return false;
}

static void answer(RlReplay *replay, int out)
{
    g_autoptr(GError) error = NULL;
    double numbers[RL_REPLAYED_COUNT];
    if (!open_device(replay, &error) || !count(replay, numbers, &error)) {
        dprintf(out, "unknown %.200s\n", error->message);
        return;
    }
    dprintf(out, "counts");
    for (int i = 0; i < RL_REPLAYED_COUNT; i++)
        dprintf(out, " %.0f", fmin(numbers[i], 0x1p63));
    dprintf(out, "\n");
}

int main(int argc, char **argv)
{
    size_t size = 0;
    guint64 offset = 0;
    RlReplay replay = {.store_file = argc == 3 ? rl_os_memory_file_open(argv[1], RL_STORE_NAME, &size) : -1};
    if (replay.store_file < 0 || !g_ascii_string_to_unsigned(argv[2], 10, 1, RL_STORE_DESCRIPTION_BYTES, &offset, NULL))
        return 2;
    replay.store = mmap(NULL, size, PROT_READ, MAP_SHARED, replay.store_file, 0);
    if (replay.store == MAP_FAILED)
        return 1;
    replay.capture = (const RlCapture *)(replay.store + offset);
    replay.range = with_groups(replay.capture->range);
    confine(replay.capture, size);
    const int out = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* for the kernel's printf */
    answer(&replay, out);
    _exit(0);
}
