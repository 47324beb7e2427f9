#include "profile/cuda/module/session.h"

#include "profile/cuda/module/echo.h"
#include "profile/cuda/module/metrics.h"
#include "profile/cuda/module/trim.h"
#include "profile/sender.h"

#include <cupti_range_profiler.h>
#include <cupti_target.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static RlChipMetrics metrics;
static char chip[32];

/* CUPTI binds a configuration when a session first starts, which is slow, and ignores any later one. */
static struct {
    CUcontext context;
    int set;
    CUpti_RangeProfiler_Object *profiler;
    uint8_t *image;
    size_t image_size;

} session;

#define SESSION_PARAMS(type, name, ...) \
    RL_CUPTI_PARAMS(CUpti_RangeProfiler_##type, name, .pRangeProfilerObject = session.profiler, __VA_ARGS__)

void rl_session_release(CUcontext context)
{
    if (context != session.context)
        return;
    SESSION_PARAMS(Disable, disable);
    if (session.profiler)
        cuptiRangeProfilerDisable(&disable);
    free(session.image);
    memset(&session, 0, sizeof session);
}

/* Starting to count reads large tables and runs a compiler. */
static void trim(void)
{
    rl_trim_code("libnvperf");
    rl_trim_code("libnvidia-ptxjitcompiler");
    malloc_trim(0);
}

void rl_session_rest(void)
{
    rl_session_release(session.context);
    trim();
}

CUptiResult rl_session_prepare(CUcontext context, CUdevice device, bool single, int *single_sets)
{
    CUptiResult result = CUPTI_SUCCESS;
    if (context != session.context) {
        rl_session_release(session.context);
        RL_CUPTI_PARAMS(CUpti_Profiler_Initialize, initialize);
        RL_CUPTI_PARAMS(CUpti_Device_GetChipName, name, .deviceIndex = device);
        result = cuptiProfilerInitialize(&initialize);
        result = result ? result : cuptiDeviceGetChipName(&name);
        if (!result && strcmp(chip, name.pChipName) != 0) {
            strncpy(chip, name.pChipName, sizeof chip - 1);
            rl_metrics_close(&metrics);
            result = rl_metrics_open(&metrics, chip);
        }
    }
    if (!result && single && !metrics.single_sets)
        result = rl_metrics_split(&metrics, chip);
    *single_sets = single ? metrics.single_sets : 0;
    return result;
}

static CUptiResult open_session(CUcontext context, int set)
{
    rl_session_release(session.context);
    RL_CUPTI_PARAMS(CUpti_RangeProfiler_Enable, enable, .ctx = context);
    CUptiResult result = cuptiRangeProfilerEnable(&enable);
    session.context = context;
    session.set = set;
    session.profiler = enable.pRangeProfilerObject;
    SESSION_PARAMS(GetCounterDataSize, size, .pMetricNames = metrics.sets[set].names,
                   .numMetrics = metrics.sets[set].count, .maxNumOfRanges = 1, .maxNumRangeTreeNodes = 1);
    result = result ? result : cuptiRangeProfilerGetCounterDataSize(&size);
    session.image_size = size.counterDataSize;
    session.image = malloc(session.image_size + 1);
    return session.image ? result : CUPTI_ERROR_OUT_OF_MEMORY;
}

CUptiResult rl_session_begin(CUcontext context, int set)
{
    CUptiResult result = context == session.context && set == session.set ? CUPTI_SUCCESS : open_session(context, set);
    SESSION_PARAMS(CounterDataImage_Initialize, clear, .counterDataSize = session.image_size,
                   .pCounterData = session.image);
    SESSION_PARAMS(SetConfig, config, .configSize = metrics.sets[set].config_size, .pConfig = metrics.sets[set].config,
                   .counterDataImageSize = session.image_size, .pCounterDataImage = session.image,
                   .range = CUPTI_AutoRange, .replayMode = CUPTI_KernelReplay, .maxRangesPerPass = 1,
                   .numNestingLevels = 1, .minNestingLevel = 1, .targetNestingLevel = 1);
    SESSION_PARAMS(Start, start);
    if (!result)
        memset(session.image, 0, session.image_size);
    result = result ? result : cuptiRangeProfilerCounterDataImageInitialize(&clear);
    result = result ? result : cuptiRangeProfilerSetConfig(&config);
    result = result ? result : cuptiRangeProfilerStart(&start);
    if (result)
        rl_session_release(context);
    else if (metrics.sets[set].passes > 1)
        rl_echo_hold();
    return result;
}

RlCounted rl_session_end(RlChoice choice, CUdevice device)
{
    RlMetricSet *set = &metrics.sets[choice.set];
    double values[RL_METRICS_MAX];
    SESSION_PARAMS(Stop, stop);
    SESSION_PARAMS(DecodeData, decode);
    RL_CUPTI_PARAMS(CUpti_RangeProfiler_GetCounterDataInfo, info, .pCounterDataImage = session.image,
                    .counterDataImageSize = session.image_size);
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_EvaluateToGpuValues, evaluate, .pHostObject = metrics.host,
                    .pCounterDataImage = session.image, .counterDataImageSize = session.image_size,
                    .ppMetricNames = set->names, .numMetrics = set->count, .pMetricValues = values);
    const bool is_decoded =
        !cuptiRangeProfilerStop(&stop) && stop.isAllPassSubmitted && !cuptiRangeProfilerDecodeData(&decode);
    cuCtxSynchronize(); /* brings out the last pass's text */
    rl_echo_release(is_decoded ? set->passes : 1);
    if (!is_decoded || cuptiRangeProfilerGetCounterDataInfo(&info) || info.numTotalRanges != 1 ||
        cuptiProfilerHostEvaluateToGpuValues(&evaluate)) {
        rl_session_release(session.context);
        return (RlCounted){0};
    }
    RlCounted counted = {.sets = 1U << choice.set | rl_metrics_needless_sets(&metrics, choice.set, values)};
    for (size_t i = 0; i < set->count; i++) {
        if (!(values[i] >= 0 && values[i] < 0x1p63))
            continue;
        RL_SEND("counter", set->names[i], device, choice.variant, (uint64_t)values[i]);
        if (strstr(set->names[i], "time_duration"))
            counted.nanoseconds = (uint64_t)values[i];
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, trim);
    return counted;
}
