#include "profile/cuda/module/meter.h"

#include "profile/sender.h"

#include <cupti_profiler_target.h>
#include <cupti_target.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RING_BYTES = 32 << 20, /* about 2000 samples on an H100 */
    IDLE_SAMPLES_SENT = 2, /* after work, whose writes may still be on their way */
    LEADING_NUMBERS = 3,   /* of a `sample` event: device, start and end */
    FIRST_WITH_TIMER = 81, /* compute capabilities: earlier chips count cycles of their system clock instead */
    FIRST_WITH_RING = 80,  /* earlier ones stop for good when their buffer is full */
    LONGEST_METRIC = 128,
    MOST_IDLE_CYCLES = 500, /* taking a sample keeps the device busy for about 200 */
};

static const double system_cycles_a_nanosecond = 1.3;

#define METER_PARAMS(type, name, ...) \
    RL_CUPTI_PARAMS(CUpti_PmSampling_##type, name, .pPmSamplingObject = meter->sampling, __VA_ARGS__)

static int compute_capability(CUdevice device)
{
    int major = 0, minor = 0;
    cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    return 10 * major + minor;
}

/* CUPTI binds the first configuration, interval and all, and ignores any later one. */
static CUptiResult configure(RlMeter *meter, uint64_t nanoseconds)
{
    const int capability = compute_capability(meter->device);
    METER_PARAMS(SetConfig, config, .configSize = meter->metrics.set.config_size, .pConfig = meter->metrics.set.config,
                 .hardwareBufferSize = RING_BYTES, .samplingInterval = nanoseconds,
                 .triggerMode = CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_TIME_INTERVAL);
    if (capability < FIRST_WITH_TIMER) {
        config.triggerMode = CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_SYSCLK_INTERVAL;
        config.samplingInterval = (uint64_t)((double)nanoseconds * system_cycles_a_nanosecond);
    }
#if CUDA_VERSION >= 13000
    if (capability >= FIRST_WITH_RING) {
        config.structSize = RL_SIZE_UP_TO(CUpti_PmSampling_SetConfig_Params, hwBufferAppendMode);
        config.hwBufferAppendMode = CUPTI_PM_SAMPLING_HARDWARE_BUFFER_APPEND_MODE_KEEP_LATEST;
    }
#endif
    return cuptiPmSamplingSetConfig(&config);
}

static CUptiResult clear_image(RlMeter *meter)
{
    METER_PARAMS(CounterDataImage_Initialize, clear, .counterDataSize = meter->image_size,
                 .pCounterData = meter->image);
    meter->sent = meter->decoded = 0;
    return cuptiPmSamplingCounterDataImageInitialize(&clear);
}

static CUptiResult make_image(RlMeter *meter)
{
    METER_PARAMS(GetCounterDataSize, size, .pMetricNames = meter->metrics.set.names,
                 .numMetrics = meter->metrics.set.count, .maxSamples = RL_METER_SAMPLES);
    const CUptiResult result = cuptiPmSamplingGetCounterDataSize(&size);
    if (result)
        return result;
    meter->image_size = size.counterDataSize;
    meter->image = calloc(1, meter->image_size);
    return meter->image ? clear_image(meter) : CUPTI_ERROR_OUT_OF_MEMORY;
}

CUptiResult rl_meter_open(RlMeter *meter, CUdevice device, uint64_t nanoseconds)
{
    *meter = (RlMeter){.device = device, .since_busy = IDLE_SAMPLES_SENT};
    RL_CUPTI_PARAMS(CUpti_Profiler_Initialize, initialize);
    RL_CUPTI_PARAMS(CUpti_Device_GetChipName, name, .deviceIndex = device);
    RL_CUPTI_PARAMS(CUpti_PmSampling_Enable, enable, .deviceIndex = device);
    CUptiResult result = cuptiProfilerInitialize(&initialize);
    result = result ? result : cuptiDeviceGetChipName(&name);
    result = result ? result : rl_metrics_choose_sampled(&meter->metrics, name.pChipName);
    result = result ? result : cuptiPmSamplingEnable(&enable);
    meter->sampling = enable.pPmSamplingObject;
    result = result ? result : configure(meter, nanoseconds);
    return result ? result : make_image(meter);
}

CUptiResult rl_meter_run(RlMeter *meter, bool run)
{
    if (run == meter->is_running)
        return CUPTI_SUCCESS;
    METER_PARAMS(Start, start);
    METER_PARAMS(Stop, stop);
    meter->is_running = run;
    return run ? cuptiPmSamplingStart(&start) : cuptiPmSamplingStop(&stop);
}

CUptiResult rl_meter_decode(RlMeter *meter)
{
    METER_PARAMS(DecodeData, decode, .pCounterDataImage = meter->image, .counterDataImageSize = meter->image_size);
    RL_CUPTI_PARAMS(CUpti_PmSampling_GetCounterDataInfo, info, .pCounterDataImage = meter->image,
                    .counterDataImageSize = meter->image_size);
    CUptiResult result = cuptiPmSamplingDecodeData(&decode);
    result = result ? result : cuptiPmSamplingGetCounterDataInfo(&info);
    if (!result)
        meter->decoded = info.numCompletedSamples;
    return result;
}

static bool evaluate(const RlMeter *meter, size_t index, const char **names, size_t count, double *values)
{
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_EvaluateToGpuValues, evaluation, .pHostObject = meter->metrics.host,
                    .pCounterDataImage = meter->image, .counterDataImageSize = meter->image_size, .rangeIndex = index,
                    .ppMetricNames = names, .numMetrics = count);
    evaluation.pMetricValues = values;
    bool is_valid = cuptiProfilerHostEvaluateToGpuValues(&evaluation) == CUPTI_SUCCESS;
    for (size_t i = 0; i < count; i++)
        is_valid = is_valid && values[i] >= 0 && values[i] < 0x1p63;
    return is_valid;
}

/* A counter's peak depends on the units that this very card has, so it can only be had from a sample. */
static void describe_metrics(RlMeter *meter, size_t index)
{
    for (size_t i = 0; i < meter->metrics.set.count; i++) {
        char name[LONGEST_METRIC];
        double peak;
        snprintf(name, sizeof name, "%s.peak_sustained", meter->metrics.set.names[i]);
        if (!evaluate(meter, index, &(const char *){name}, 1, &peak))
            peak = 0;
        RL_SEND("metric", meter->metrics.set.names[i], meter->device, meter->metrics.channels[i], (uint64_t)peak);
    }
    meter->has_described = true;
}

static void send_sample(RlMeter *meter, size_t index)
{
    double values[RL_CHANNEL_COUNT];
    METER_PARAMS(CounterData_GetSampleInfo, times, .pCounterDataImage = meter->image,
                 .counterDataImageSize = meter->image_size, .sampleIndex = index);
    if (cuptiPmSamplingCounterDataGetSampleInfo(&times) != CUPTI_SUCCESS ||
        !evaluate(meter, index, meter->metrics.set.names, meter->metrics.set.count, values))
        return;
    uint64_t numbers[LEADING_NUMBERS + RL_CHANNEL_COUNT] = {meter->device, times.startTimestamp, times.endTimestamp};
    for (size_t i = 0; i < meter->metrics.set.count; i++)
        numbers[LEADING_NUMBERS + meter->metrics.channels[i]] = (uint64_t)values[i];
    rl_send("sample", numbers, sizeof numbers / sizeof *numbers, NULL);
}

/* It takes a twentieth of the time of evaluating everything. */
static bool is_busy(RlMeter *meter, size_t index)
{
    double cycles = 0;
    for (size_t i = 0; i < meter->metrics.set.count; i++)
        if (meter->metrics.channels[i] == RL_CHANNEL_BUSY)
            return evaluate(meter, index, &meter->metrics.set.names[i], 1, &cycles) && cycles > MOST_IDLE_CYCLES;
    return false;
}

bool rl_meter_send(RlMeter *meter)
{
    bool has_work = false;
    for (; meter->sent < meter->decoded; meter->sent++) {
        if (!meter->has_described)
            describe_metrics(meter, meter->sent);
        if (is_busy(meter, meter->sent))
            meter->since_busy = 0;
        else if (meter->since_busy++ >= IDLE_SAMPLES_SENT) {
            meter->since_busy = IDLE_SAMPLES_SENT;
            continue;
        }
        has_work |= meter->since_busy == 0;
        send_sample(meter, meter->sent);
    }
    if (meter->decoded > RL_METER_SAMPLES / 2)
        clear_image(meter);
    return has_work;
}
