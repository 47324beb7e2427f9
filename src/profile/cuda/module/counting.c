#include "profile/cuda/module/counting.h"

#include "os/meminfo.h"
#include "profile/cuda/module/activity.h"
#include "profile/cuda/module/contexts.h"
#include "profile/cuda/module/launch.h"
#include "profile/cuda/module/session.h"
#include "profile/cuda/module/threads.h"
#include "profile/sender.h"

#include <pthread.h>
#include <time.h>

enum {
    PATIENCE_SECONDS = 5,
    REST_NANOSECONDS = 1000000000, /* after the last count */
};

static _Atomic bool counting, replaying, has_host_memory;
static _Atomic int captures, single_sets;
static _Atomic uint64_t started, paused;
static _Atomic uint64_t rest_due; /* 0 while the counters are not held */

/* Held for reading through each call that may change the device's memory, and for writing round a counted launch. */
static pthread_rwlock_t driver = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static _Thread_local struct {
    bool is_counting;
    RlChoice choice;
    CUdevice device;
    uint64_t pause_start;
} thread;

void rl_counting_start(bool may_replay)
{
    counting = true;
    replaying = may_replay;
    started = rl_activity_now();
}

void rl_counting_note_host_memory(void)
{
    has_host_memory = true;
}

void rl_counting_add_captures(int change)
{
    captures += change;
}

void rl_counting_stop(const char *reason)
{
    if (counting)
        rl_send("refused", NULL, 0, reason);
    counting = false;
}

/* A replay puts memory back as it was, and so would undo what another writer did meanwhile. */
void rl_counting_stop_replays(const char *reason)
{
    if (replaying && counting)
        rl_send("single", NULL, 0, reason);
    replaying = false;
}

static bool device_has(CUdevice_attribute feature)
{
    int value = 0;
    return cuDeviceGetAttribute(&value, feature, thread.device) == CUDA_SUCCESS && value;
}

/* An integrated GPU's driver takes the page cache for used memory. */
static bool has_room_for_a_copy(void)
{
    size_t free_bytes, total;
    return cuMemGetInfo(&free_bytes, &total) != CUDA_SUCCESS || free_bytes >= total / 2 ||
           (device_has(CU_DEVICE_ATTRIBUTE_INTEGRATED) && rl_os_available_memory("/") >= (double)total / 2);
}

static void check_replay(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    if (has_host_memory && rl_threads_has_others())
        rl_counting_stop_replays("threads");
    else if (device_has(CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS) && rl_launch_has_pageable_pointer(id, call))
        rl_counting_stop_replays("pageable");
    else if (!has_room_for_a_copy())
        rl_counting_stop_replays("memory"); /* CUPTI would keep its copy on the host, or on disk */
}

static RlChoice choose(RlLaunchKey key, bool may_count)
{
    const RlChooserState state = {.may_count = may_count && counting && !captures,
                                  .single_sets = replaying ? 0 : single_sets,
                                  .time_used = (double)paused / (rl_activity_now() - started + 1)};
    return rl_chooser_choose(key, state);
}

static void end_pause(bool holds_counters)
{
    if (!paused)
        rl_threads_start_own(false);
    const uint64_t now = rl_activity_now();
    paused += now - thread.pause_start;
    rest_due = holds_counters ? now + REST_NANOSECONDS : 0;
    RL_SEND("pause", NULL, thread.device, thread.pause_start, now);
    rl_sender_flush();
}

/* Runs with every other thread kept out of the driver. The earlier choice may be out of date by now. */
static bool begin_count(CUpti_CallbackId id, const CUpti_CallbackData *call, RlLaunchKey key)
{
    if (!counting || captures)
        return false;
    cuCtxGetDevice(&thread.device);
    if (replaying)
        check_replay(id, call);
    if (!paused)
        rl_threads_start_own(true); /* any that the first count starts */
    rl_send("counting", NULL, 0, call->symbolName);
    rl_sender_flush();
    const bool is_healthy = rl_contexts_finish_work();
    thread.pause_start = rl_activity_now();
    int sets = 0;
    CUptiResult result =
        is_healthy ? rl_session_prepare(call->context, thread.device, !replaying, &sets) : CUPTI_SUCCESS;
    single_sets = sets;
    thread.choice = choose(key, is_healthy && !result);
    if (thread.choice.set >= 0) {
        rl_activity_trace_kernels(false);
        result = rl_session_begin(call->context, thread.choice.set);
        if (result)
            rl_activity_trace_kernels(true);
    }
    if (result)
        rl_counting_stop(rl_activity_error_name(result));
    if (result || thread.choice.set < 0)
        end_pause(!result);
    return !result && thread.choice.set >= 0;
}

static bool take_driver(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_SECONDS;
    if (pthread_rwlock_timedwrlock(&driver, &deadline) == 0)
        return true;
    rl_counting_stop("threads");
    return false;
}

static void rest_if_due(void)
{
    if (!rest_due || captures || rl_activity_now() < rest_due || !take_driver())
        return;
    if (rest_due && !captures) {
        cuCtxGetDevice(&thread.device);
        rl_contexts_finish_work();
        thread.pause_start = rl_activity_now();
        rl_session_rest();
        end_pause(false);
    }
    pthread_rwlock_unlock(&driver);
}

static void consider_launch(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    RlLaunchKey key;
    thread.choice = rl_launch_read(id, call, &key) ? choose(key, true) : (RlChoice){.set = -1};
    if (thread.choice.set < 0 && thread.choice.variant) {
        rest_if_due();
    } else if (thread.choice.set >= 0 && take_driver()) {
        thread.is_counting = begin_count(id, call, key);
        if (!thread.is_counting)
            pthread_rwlock_unlock(&driver);
    }
    rl_activity_tag(call->correlationId, thread.choice.variant);
}

static void end_count(CUpti_CallbackId id, const CUpti_CallbackData *call, CUresult launched)
{
    const RlCounted counted = rl_session_end(thread.choice, thread.device);
    const bool has_values = counted.sets != 0;
    rl_activity_trace_kernels(true);
    if (launched == CUDA_SUCCESS)
        rl_launch_send(id, call, thread.device, thread.choice.variant);
    if (has_values && rl_chooser_counted(thread.choice, counted, single_sets))
        RL_SEND("counted", NULL, thread.device, thread.choice.variant);
    if (!has_values && launched == CUDA_SUCCESS)
        rl_counting_stop("no values");
    end_pause(true);
    thread.is_counting = false;
}

void rl_counting_enter_call(void)
{
    pthread_rwlock_rdlock(&driver);
}

void rl_counting_enter_launch(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    if (counting)
        consider_launch(id, call);
    if (!thread.is_counting)
        rl_counting_enter_call();
}

void rl_counting_leave_call(CUpti_CallbackId id, const CUpti_CallbackData *call, CUresult result)
{
    if (thread.is_counting)
        end_count(id, call, result);
    pthread_rwlock_unlock(&driver);
}
