/* The structures that CUPTI's functions take. They grow between releases, and CUPTI refuses a size larger than it
 * knows, so each is given the size that it had in CUDA 12.6, whichever headers the build used. */
#pragma once

#include <stddef.h>

/* Declares such a structure as `name`, with the fields that follow. */
#define RL_CUPTI_PARAMS(type, name, ...) \
    type##_Params name = {.structSize = RL_SIZE_UP_TO(type##_Params, RL_LAST_##type), __VA_ARGS__}

#define RL_SIZE_UP_TO(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

/* The last field of each. CUPTI would not see a later one. */
#define RL_LAST_CUpti_Device_GetChipName pChipName
#define RL_LAST_CUpti_PmSampling_CounterDataImage_Initialize pCounterData
#define RL_LAST_CUpti_PmSampling_CounterData_GetSampleInfo endTimestamp
#define RL_LAST_CUpti_PmSampling_DecodeData overflow
#define RL_LAST_CUpti_PmSampling_Enable pPmSamplingObject
#define RL_LAST_CUpti_PmSampling_GetCounterDataInfo numCompletedSamples
#define RL_LAST_CUpti_PmSampling_GetCounterDataSize counterDataSize
#define RL_LAST_CUpti_PmSampling_SetConfig triggerMode
#define RL_LAST_CUpti_PmSampling_Start pPmSamplingObject
#define RL_LAST_CUpti_PmSampling_Stop pPmSamplingObject
#define RL_LAST_CUpti_Profiler_Host_ConfigAddMetrics numMetrics
#define RL_LAST_CUpti_Profiler_Host_Deinitialize pHostObject
#define RL_LAST_CUpti_Profiler_Host_EvaluateToGpuValues pMetricValues
#define RL_LAST_CUpti_Profiler_Host_GetConfigImage pConfigImage
#define RL_LAST_CUpti_Profiler_Host_GetConfigImageSize configImageSize
#define RL_LAST_CUpti_Profiler_Host_GetMetricProperties metricType
#define RL_LAST_CUpti_Profiler_Host_GetNumOfPasses numOfPasses
#define RL_LAST_CUpti_Profiler_Host_GetSupportedChips ppChipNames
#define RL_LAST_CUpti_Profiler_Host_Initialize pHostObject
#define RL_LAST_CUpti_Profiler_Initialize pPriv
#define RL_LAST_CUpti_RangeProfiler_CounterDataImage_Initialize pCounterData
#define RL_LAST_CUpti_RangeProfiler_DecodeData numOfRangeDropped
#define RL_LAST_CUpti_RangeProfiler_Disable pRangeProfilerObject
#define RL_LAST_CUpti_RangeProfiler_Enable pRangeProfilerObject
#define RL_LAST_CUpti_RangeProfiler_GetCounterDataInfo numTotalRanges
#define RL_LAST_CUpti_RangeProfiler_GetCounterDataSize counterDataSize
#define RL_LAST_CUpti_RangeProfiler_SetConfig targetNestingLevel
#define RL_LAST_CUpti_RangeProfiler_Start pRangeProfilerObject
#define RL_LAST_CUpti_RangeProfiler_Stop isAllPassSubmitted
