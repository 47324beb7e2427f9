#include "profile/cuda/module/calls.h"

#include "profile/cuda/module/activity.h"
#include "profile/cuda/module/contexts.h"
#include "profile/cuda/module/counting.h"
#include "profile/cuda/module/launch.h"
#include "profile/cuda/module/pace.h"
#include "profile/cuda/module/ranges.h"
#include "profile/cuda/module/sampling.h"
#include "profile/cuda/module/session.h"
#include "profile/cuda/module/threads.h"
#include "profile/gpu_use.h"
#include "profile/sender.h"

#include <fnmatch.h>
#include <pthread.h>

typedef enum {
    ROLE_NONE,
    ROLE_ALLOCATES,
    ROLE_MAKES_CONTEXT,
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
    {"cu@(CtxCreate|DevicePrimaryCtxRetain)*", ROLE_MAKES_CONTEXT},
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

/* The calls that belong to the NVTX range that they are made in. */
static const char ranged_calls[] = "cu@(Launch*Kernel|GraphLaunch|Memcpy|Memset|MemAlloc|MemFree|MemHostAlloc)*";
/* Sampling has until the first of these to get ready. They run a kernel or start to time one, or else must not meet
 * its setting up: a capture forbids allocations in any thread. */
static const char working_calls[] =
    "cu@(Launch*Kernel|GraphLaunch|EventRecord|StreamBeginCapture|CtxDestroy|DevicePrimaryCtx@(Reset|Release))*";

static CUpti_SubscriberHandle subscriber;
static bool counts;
static uint8_t roles[CUPTI_DRIVER_TRACE_CBID_SIZE];
static _Atomic bool is_ranged[CUPTI_DRIVER_TRACE_CBID_SIZE], is_first_work[CUPTI_DRIVER_TRACE_CBID_SIZE];
static _Atomic bool awaits_first_work;

static _Thread_local struct {
    int depth; /* of watched calls, which nest when CUPTI or we make them */
    uint64_t entered;
} thread;

static bool is_named(CUpti_CallbackId id, const char *pattern)
{
    const char *name;
    return cuptiGetCallbackName(CUPTI_CB_DOMAIN_DRIVER_API, id, &name) == CUPTI_SUCCESS &&
           fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

/* Sets the flags of the calls that match. A callback slows its call, so each is on only while something needs it. */
static void flag_calls(const char *pattern, _Atomic bool *flags, bool value)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* CUPTI has none for this */
    pthread_mutex_lock(&lock);
    for (CUpti_CallbackId id = 1; id < CUPTI_DRIVER_TRACE_CBID_SIZE; id++) {
        if (!is_named(id, pattern))
            continue;
        flags[id] = value;
        cuptiEnableCallback(roles[id] != ROLE_NONE || is_ranged[id] || is_first_work[id], subscriber,
                            CUPTI_CB_DOMAIN_DRIVER_API, id);
    }
    pthread_mutex_unlock(&lock);
}

static void enter_first_work(const CUpti_CallbackData *call)
{
    const uint64_t start = rl_activity_now();
    uint32_t device;
    if (rl_sampling_wait_until_ready() && cuptiGetDeviceId(call->context, &device) == CUPTI_SUCCESS)
        RL_SEND("pause", NULL, device, start, rl_activity_now());
    awaits_first_work = false;
    flag_calls(working_calls, is_first_work, false);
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
        rl_counting_note_host_memory();
    rl_pace_note_change();
    thread.entered = rl_activity_now();
}

static void enter(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    if (roles[id] == ROLE_WAITS) {
        thread.entered = rl_activity_now();
        return;
    }
    if (roles[id] == ROLE_LAUNCHES)
        rl_counting_enter_launch(id, call);
    else
        rl_counting_enter_call();
    if (roles[id] == ROLE_ALLOCATES)
        enter_allocation(id, call);
    else if (id == CUPTI_DRIVER_TRACE_CBID_cuDevicePrimaryCtxRetain) /* early, so that the two start side by side */
        rl_sampling_add_device(((const cuDevicePrimaryCtxRetain_params *)call->functionParams)->dev);
    else if (roles[id] == ROLE_ENDS_CONTEXT)
        rl_activity_flush(false);
    else if (roles[id] == ROLE_BEGINS_CAPTURE)
        rl_counting_add_captures(1);
    else if (roles[id] == ROLE_SHARES)
        rl_counting_stop_replays(call->functionName);
    else if (roles[id] == ROLE_WAITS_FOR_OTHERS)
        rl_counting_stop(call->functionName);
}

static void leave(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    const CUresult result = call->functionReturnValue ? *(const CUresult *)call->functionReturnValue : CUDA_SUCCESS;
    if (roles[id] == ROLE_WAITS) {
        RL_SEND("wait", NULL, thread.entered, rl_activity_now());
        return;
    }
    if (roles[id] == ROLE_ALLOCATES) {
        const uint64_t taken = rl_activity_now() - thread.entered;
        rl_activity_tag(call->correlationId, taken < UINT32_MAX ? taken : UINT32_MAX);
    }
    if (roles[id] == ROLE_MAKES_CONTEXT && awaits_first_work)
        rl_sampling_wait_at_exit();
    else if (roles[id] == ROLE_MAKES_CONTEXT)
        rl_sampling_wait_until_ready();
    const bool is_over = result == CUDA_SUCCESS || result == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED ||
                         result == CUDA_ERROR_STREAM_CAPTURE_UNJOINED;
    if ((roles[id] == ROLE_BEGINS_CAPTURE && result != CUDA_SUCCESS) || (roles[id] == ROLE_ENDS_CAPTURE && is_over))
        rl_counting_add_captures(-1);
    rl_counting_leave_call(id, call, result);
}

static void on_resource(CUpti_CallbackId id, const CUpti_ResourceData *resource)
{
    rl_launch_forget_kernels();
    if (id == CUPTI_CBID_RESOURCE_CU_INIT_FINISHED) {
        if (counts)
            rl_threads_start_own(false);
        rl_sampling_wait_until_ready();
    } else if (id == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
        uint32_t device;
        rl_announce_gpu_use();
        rl_contexts_add(resource->context);
        if (cuptiGetDeviceId(resource->context, &device) == CUPTI_SUCCESS)
            rl_sampling_add_device((CUdevice)device);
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
        return;
    }
    if (is_first_work[id] && call->callbackSite == CUPTI_API_ENTER && thread.depth == 0 && !rl_sampling_is_own_thread())
        enter_first_work(call);
    if (is_ranged[id] && call->callbackSite == CUPTI_API_ENTER)
        rl_ranges_note_call(call->correlationId);
    if (roles[id] == ROLE_NONE)
        return;
    if (call->callbackSite == CUPTI_API_ENTER) {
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
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (is_named(id, patterns[i].pattern))
            return patterns[i].role;
    return ROLE_NONE;
}

static void watch_ranged_calls(void)
{
    flag_calls(ranged_calls, is_ranged, true);
}

CUptiResult rl_calls_watch(RlCudaMode mode)
{
    const bool count = counts = mode >= RL_CUDA_COUNT;
    if (count) {
        rl_counting_start(mode == RL_CUDA_REPLAY);
        rl_threads_start_own(true); /* until the driver has started */
    }
    const CUptiResult result = cuptiSubscribe(&subscriber, on_call, NULL);
    for (CUpti_CallbackId id = 1; !result && id < CUPTI_DRIVER_TRACE_CBID_SIZE; id++) {
        const Role role = role_of(id);
        roles[id] = count || role < ROLE_LAUNCHES ? role : ROLE_NONE;
        if (roles[id] != ROLE_NONE)
            cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id);
    }
    static const CUpti_CallbackId resources[] = {
        CUPTI_CBID_RESOURCE_CU_INIT_FINISHED, CUPTI_CBID_RESOURCE_CONTEXT_CREATED,
        CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING, CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING};
    for (size_t i = 0; !result && i < sizeof resources / sizeof *resources; i++)
        cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, resources[i]);
    awaits_first_work = !result && mode == RL_CUDA_SAMPLE;
    if (awaits_first_work)
        flag_calls(working_calls, is_first_work, true);
    if (!result)
        rl_ranges_on_first(watch_ranged_calls);
    if (result && count)
        rl_threads_start_own(false);
    return result;
}
