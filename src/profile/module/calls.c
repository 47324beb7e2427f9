#include "profile/module/calls.h"

#include "profile/module/activity.h"
#include "profile/module/contexts.h"
#include "profile/module/launch.h"
#include "profile/module/sender.h"
#include "profile/module/session.h"
#include "profile/module/threads.h"

#include <fnmatch.h>
#include <pthread.h>
#include <time.h>

typedef enum {
    ROLE_NONE,
    ROLE_ALLOCATES,
    ROLE_ENDS_CONTEXT,
    ROLE_WAITS, /* CUPTI has records of waits, but keeping them slows every call */
    /* The rest matter only to counting. */
    ROLE_LAUNCHES,
    ROLE_WRITES,

    ROLE_BEGINS_CAPTURE,
    ROLE_ENDS_CAPTURE,
    ROLE_SHARES,
    ROLE_WAITS_FOR_OTHERS,
} Role;

static const struct {
    const char *pattern;
    Role role;
} patterns[] = {
    {"cuMem@(Alloc|Free|HostAlloc|Create|Release)*", ROLE_ALLOCATES},
    {"cu@(CtxDestroy|DevicePrimaryCtxReset)*", ROLE_ENDS_CONTEXT},
    {"cuLaunch@(Kernel|KernelEx|CooperativeKernel)?(_ptsz)", ROLE_LAUNCHES},
    {"cu@(Memcpy|Memset|MemMap|MemUnmap|MemPrefetch|MemHostUnregister|GraphLaunch|StreamWriteValue|Launch)*",
     ROLE_WRITES},
    {"cu@(Ctx|Stream|Event)Synchronize*", ROLE_WAITS},
    {"cuStreamBeginCapture*", ROLE_BEGINS_CAPTURE},
    {"cuStreamEndCapture*", ROLE_ENDS_CAPTURE},
    {"cu@(Ipc*MemHandle|Mem*Export|Mem*Import|CtxEnablePeerAccess|MemGetHandleForAddressRange|PointerSetAttribute)*",
     ROLE_SHARES},
    {"cu@(ImportExternalMemory|MemHostRegister|MulticastCreate)*", ROLE_SHARES},
    {"cu@(StreamWaitValue|StreamBatchMemOp|WaitExternalSemaphores)*", ROLE_WAITS_FOR_OTHERS},
};

enum {
    PATIENCE_SECONDS = 5,
REST_NANOSECONDS = 1000000000, /* after the last count */
};

static uint8_t roles[CUPTI_DRIVER_TRACE_CBID_SIZE];
static _Atomic bool counting, replaying, has_host_memory;
static _Atomic int captures, single_sets;
static _Atomic uint64_t started, paused;
static _Atomic uint64_t rest_due; /* 0 while the counters are not held */

/* Held for reading through each call that may change the device's memory, and for writing round a counted launch. */
static pthread_rwlock_t driver = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static _Thread_local struct {
    int depth; /* of watched calls, which nest when CUPTI or we make them */
    bool is_counting;
    RlSample sample;
    CUdevice device;
    uint64_t entered; /* the call, or the pause for counting */
} thread;

static void stop_counting(const char *reason)
{
    if (counting)
        rl_send("refused", NULL, 0, reason);
    counting = false;
}

static void refuse(CUptiResult result)
{
    const char *name = "CUPTI_ERROR_UNKNOWN";
    cuptiGetResultString(result, &name);
    stop_counting(name);
}

/* A replay puts memory back as it was, and so would undo what another writer did meanwhile. */
static void stop_replaying(const char *reason)
{
    if (replaying && counting)
        rl_send("single", NULL, 0, reason);
    replaying = false;
}

static void check_replay(void)
{
    size_t free_bytes, total;
    if (has_host_memory && rl_threads_has_others())
        stop_replaying("threads");
    else if (cuMemGetInfo(&free_bytes, &total) == CUDA_SUCCESS && free_bytes < total / 2)
        stop_replaying("memory"); /* CUPTI would keep its copy on the host, or on disk */
}

static RlSample choose(RlLaunchKey key, bool may_count)
{
    const RlSamplerState state = {.may_count = may_count && counting && !captures,
                                  .single_sets = replaying ? 0 : single_sets,
                                  .time_used = (double)paused / (rl_activity_now() - started + 1)};
    return rl_sampler_choose(key, state);
}

static void end_pause(bool holds_counters)
{
if (!paused)
rl_threads_start_own(false);
    const uint64_t now = rl_activity_now();
    paused += now - thread.entered;
rest_due = holds_counters ? now + REST_NANOSECONDS : 0;
    RL_SEND("pause", NULL, thread.device, thread.entered, now);
    rl_sender_flush();
}

/* With the driver to ourselves. What was chosen before may be out of date by now. */
static bool begin_count(const CUpti_CallbackData *call, RlLaunchKey key)
{
    if (!counting || captures)
        return false;
    if (replaying)
        check_replay();
if (!paused)
rl_threads_start_own(true); /* any that the first count starts */
    cuCtxGetDevice(&thread.device);
    rl_send("counting", NULL, 0, call->symbolName);
    rl_sender_flush();
    const bool is_healthy = rl_contexts_finish_work();
    thread.entered = rl_activity_now();
    int sets = 0;
    CUptiResult result =
        is_healthy ? rl_session_prepare(call->context, thread.device, !replaying, &sets) : CUPTI_SUCCESS;
    single_sets = sets;
    thread.sample = choose(key, is_healthy && !result);
    if (thread.sample.set >= 0)
        result = rl_session_begin(call->context, thread.sample.set);
    if (result)
        refuse(result);
    if (result || thread.sample.set < 0)
end_pause(!result);
    return !result && thread.sample.set >= 0;
}

static bool take_driver(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_SECONDS;
    if (pthread_rwlock_timedwrlock(&driver, &deadline) == 0)
        return true;
    stop_counting("threads");
    return false;
}

static void rest_if_due(void)
{
if (!rest_due || captures || rl_activity_now() < rest_due || !take_driver())
return;
if (rest_due && !captures) {
cuCtxGetDevice(&thread.device);
rl_contexts_finish_work();
thread.entered = rl_activity_now();
rl_session_rest();
end_pause(false);
}
pthread_rwlock_unlock(&driver);
}

static void enter_launch(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    RlLaunchKey key;
    thread.sample = rl_launch_read(id, call, &key) ? choose(key, true) : (RlSample){.set = -1};
    if (thread.sample.set < 0 && thread.sample.variant) {
rest_if_due();
} else if (thread.sample.set >= 0 && take_driver()) {
        thread.is_counting = begin_count(call, key);
        if (!thread.is_counting)
            pthread_rwlock_unlock(&driver);
    }
    rl_activity_tag(call->correlationId, thread.sample.variant | (thread.is_counting ? RL_TAG_COUNTED : 0));
}

static void end_count(CUresult launched)
{
    const RlCounted counted = rl_session_end(thread.sample, thread.device);
    const bool has_values = counted.sets != 0;
    rl_activity_flush(true); /* a replayed launch leaves a record that never completes, and holds up all later ones */
    if (has_values && rl_sampler_counted(thread.sample, counted, single_sets))
        RL_SEND("counted", NULL, thread.device, thread.sample.variant);
    if (!has_values && launched == CUDA_SUCCESS)
        stop_counting("no values");
    end_pause(true);
thread.is_counting = false;
}

/* Libraries pin a word or two for results, which no thread of theirs writes. */
static void enter_allocation(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    const size_t few_words = 64;
    const void *given = call->functionParams;
    const size_t bytes =
        id == CUPTI_DRIVER_TRACE_CBID_cuMemHostAlloc      ? ((const cuMemHostAlloc_params *)given)->bytesize
        : id == CUPTI_DRIVER_TRACE_CBID_cuMemAllocHost_v2 ? ((const cuMemAllocHost_v2_params *)given)->bytesize
        : id == CUPTI_DRIVER_TRACE_CBID_cuMemAllocManaged ? ((const cuMemAllocManaged_params *)given)->bytesize
                                                          : 0;
    if (bytes > few_words)
        has_host_memory = true;
    thread.entered = rl_activity_now();
}

static void enter(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    if (roles[id] == ROLE_WAITS) {
        thread.entered = rl_activity_now();
        return;
    }
    if (roles[id] == ROLE_LAUNCHES && counting)
        enter_launch(id, call);
    if (!thread.is_counting)
        pthread_rwlock_rdlock(&driver);
    if (roles[id] == ROLE_ALLOCATES)
        enter_allocation(id, call);
    else if (roles[id] == ROLE_ENDS_CONTEXT)
        rl_activity_flush(false);
    else if (roles[id] == ROLE_BEGINS_CAPTURE)
        captures++;
    else if (roles[id] == ROLE_SHARES)
        stop_replaying(call->functionName);
    else if (roles[id] == ROLE_WAITS_FOR_OTHERS)
        stop_counting(call->functionName);
}

static void leave(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    const CUresult result = call->functionReturnValue ? *(const CUresult *)call->functionReturnValue : CUDA_SUCCESS;
    if (roles[id] == ROLE_WAITS) {
        RL_SEND("wait", NULL, thread.entered, rl_activity_now());
        return;
    }
    if (thread.is_counting) {
        end_count(result);
    } else if (roles[id] == ROLE_ALLOCATES) {
        const uint64_t taken = rl_activity_now() - thread.entered;
        rl_activity_tag(call->correlationId, taken < UINT32_MAX ? taken : UINT32_MAX);
    } else if (roles[id] == ROLE_BEGINS_CAPTURE) {
        captures -= result != CUDA_SUCCESS;
    } else if (roles[id] == ROLE_ENDS_CAPTURE) {
        captures -= result == CUDA_SUCCESS || result == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED ||
                    result == CUDA_ERROR_STREAM_CAPTURE_UNJOINED;
    }
    pthread_rwlock_unlock(&driver);
}

static void on_resource(CUpti_CallbackId id, const CUpti_ResourceData *resource)
{
    rl_launch_forget_kernels();
    if (id == CUPTI_CBID_RESOURCE_CU_INIT_FINISHED) {
        rl_threads_start_own(false);
    } else if (id == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
        rl_contexts_add(resource->context);
    } else if (id == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
        rl_session_release(resource->context);
        rl_contexts_remove(resource->context);
    }
}

static void CUPTIAPI on_call(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void *data)
{
    (void)unused;
    const CUpti_CallbackData *call = data;
    if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
        on_resource(id, data);
    } else if (call->callbackSite == CUPTI_API_ENTER) {
        if (thread.depth++ == 0)
            enter(id, call);
    } else if (thread.depth > 0) {
        if (thread.depth == 1)
            leave(id, call);
        thread.depth--;
    }
}

static Role role_of(CUpti_CallbackId id)
{
    const char *name;
    if (cuptiGetCallbackName(CUPTI_CB_DOMAIN_DRIVER_API, id, &name) != CUPTI_SUCCESS)
        return ROLE_NONE;
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i].pattern, name, FNM_EXTMATCH) == 0)
            return patterns[i].role;
    return ROLE_NONE;
}

CUptiResult rl_calls_watch(bool count, bool may_replay)
{
    counting = count;
    replaying = may_replay;
    started = rl_activity_now();
    if (count)
        rl_threads_start_own(true); /* until the driver has started */
    CUpti_SubscriberHandle subscriber;
    const CUptiResult result = cuptiSubscribe(&subscriber, on_call, NULL);
    for (CUpti_CallbackId id = 1; !result && id < CUPTI_DRIVER_TRACE_CBID_SIZE; id++) {
        roles[id] = role_of(id);
        if (roles[id] != ROLE_NONE && (count || roles[id] < ROLE_LAUNCHES))
            cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id);
    }
    static const CUpti_CallbackId resources[] = {
        CUPTI_CBID_RESOURCE_CU_INIT_FINISHED, CUPTI_CBID_RESOURCE_CONTEXT_CREATED,
        CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING, CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING};
    for (size_t i = 0; !result && count && i < sizeof resources / sizeof *resources; i++)
        cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, resources[i]);
    if (result && count)
        rl_threads_start_own(false);
    return result;
}
