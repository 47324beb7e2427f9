#include "profile/cuda/module/activity.h"

#include "profile/cuda/module/chooser.h"
#include "profile/cuda/module/pace.h"
#include "profile/cuda/module/ranges.h"
#include "profile/cuda/module/signature.h"
#include "profile/sender.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_SLOTS = 1 << 18, /* more API calls than are made between two flushes */
    NAME_SLOTS = 1 << 12,
    SMALLEST_BUFFER = 8 << 10,
    LARGEST_BUFFER = 256 << 10,
    BUFFER_NANOSECONDS = 50000000,
};

static RlCudaMode mode;
static _Atomic size_t delivered; /* bytes since the last flush */
static _Atomic uint64_t tags[TAG_SLOTS];

void rl_activity_tag(uint32_t correlation, uint32_t tag)
{
    atomic_store_explicit(&tags[correlation % TAG_SLOTS], (uint64_t)correlation << 32 | tag, memory_order_relaxed);
}

static uint32_t tag_of(uint32_t correlation)
{
    const uint64_t entry = atomic_load_explicit(&tags[correlation % TAG_SLOTS], memory_order_relaxed);
    return entry >> 32 == correlation ? (uint32_t)entry : 0;
}

uint64_t rl_activity_now(void)
{
    uint64_t now = 0;
    cuptiGetTimestamp(&now);
    return now;
}

const char *rl_activity_error_name(CUptiResult result)
{
    const char *name = "CUPTI_ERROR_UNKNOWN";
    cuptiGetResultString(result, &name);
    return name;
}

/* CUPTI keeps one copy of each name for good, so its address identifies it. */
static uint64_t send_name(const char *name)
{
    static const char *_Atomic sent[NAME_SLOTS];
    const size_t slot = (uintptr_t)name / 16 % NAME_SLOTS;
    if (sent[slot] != name) {
        RL_SEND("name", name, (uintptr_t)name);
        sent[slot] = name;
    }
    return (uintptr_t)name;
}

static uint64_t hash_of(const CUpti_ActivityKernel9 *kernel)
{
    const int32_t shape[] = {kernel->gridX, kernel->gridY, kernel->gridZ, kernel->blockX, (int32_t)kernel->deviceId};
    uint64_t hash = (uintptr_t)kernel->name;
    for (size_t i = 0; i < sizeof shape / sizeof *shape; i++)
        hash = rl_signature_mix(hash, (uint64_t)shape[i]);
    return hash;
}

static void send_kernel(const CUpti_ActivityKernel9 *kernel)
{
    const uint32_t tag = tag_of(kernel->correlationId);
    if (mode == RL_CUDA_SAMPLE && kernel->end > kernel->start)
        rl_pace_note_kernel(hash_of(kernel), kernel->end - kernel->start);
    if (mode >= RL_CUDA_COUNT && kernel->end > kernel->start)
        rl_chooser_timed(tag, kernel->end - kernel->start);
    RL_SEND("kernel", NULL, kernel->deviceId, kernel->streamId, kernel->start, kernel->end,
            send_name(kernel->name ? kernel->name : "kernel"), kernel->gridX, kernel->gridY, kernel->gridZ,
            kernel->blockX, kernel->blockY, kernel->blockZ, kernel->registersPerThread,
            kernel->staticSharedMemory + kernel->dynamicSharedMemory, tag, false, kernel->graphId,
            rl_ranges_of_call(kernel->correlationId));
}

static void send_copy(const CUpti_ActivityMemcpy5 *copy)
{
    const char *word = "copy";
    uint8_t host = CUPTI_ACTIVITY_MEMORY_KIND_UNKNOWN;
    if (copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOH)
        return;
    if (copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD || copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOA) {
        word = "upload";
        host = copy->srcKind;
    } else if (copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH || copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_ATOH) {
        word = "download";
        host = copy->dstKind;
    } else if (copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_PTOP) {
        word = "peer";
    }
    RL_SEND(word, NULL, copy->deviceId, copy->streamId, copy->start, copy->end, copy->bytes,
            host == CUPTI_ACTIVITY_MEMORY_KIND_PINNED, rl_ranges_of_call(copy->correlationId));
}

static void send_memory(const CUpti_ActivityMemory3 *memory)
{
    const bool pinned = memory->memoryKind == CUPTI_ACTIVITY_MEMORY_KIND_PINNED;
    const bool frees = memory->memoryOperationType == CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_RELEASE;
    /* CUPTI stamps a free as its call begins, and an allocation as it ends. */
    const uint64_t taken = tag_of(memory->correlationId), start = memory->timestamp - (frees ? 0 : taken);
    if (pinned || memory->memoryKind == CUPTI_ACTIVITY_MEMORY_KIND_DEVICE ||
        memory->memoryKind == CUPTI_ACTIVITY_MEMORY_KIND_ARRAY ||
        memory->memoryKind == CUPTI_ACTIVITY_MEMORY_KIND_MANAGED)
        RL_SEND(frees ? "free" : "alloc", NULL, memory->deviceId, 0, start, start + taken, memory->bytes, pinned,
                rl_ranges_of_call(memory->correlationId));
}

static void send_device(const CUpti_ActivityDevice5 *device)
{
    uint64_t identity[2];
    memcpy(identity, device->isMigEnabled ? &device->migUuid : &device->uuid, sizeof identity);
    RL_SEND("device", device->name, device->id, (uint32_t)(identity[0] ^ identity[1]), device->computeCapabilityMajor,
            device->computeCapabilityMinor, device->numMultiprocessors, device->coreClockRate * 1000ULL,
            device->globalMemorySize, device->globalMemoryBandwidth * 1000, device->l2CacheSize);
}

/* Later versions of a record only add fields, so these older ones read every version. */
static void send_record(const CUpti_Activity *record)
{
    const CUpti_ActivityMemset4 *fill = (const void *)record;
    const CUpti_ActivityMemcpyPtoP4 *peer = (const void *)record;

    switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
        send_kernel((const void *)record);
        break;
    case CUPTI_ACTIVITY_KIND_MEMCPY:
        send_copy((const void *)record);
        break;
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
        RL_SEND("peer", NULL, peer->deviceId, peer->streamId, peer->start, peer->end, peer->bytes, 0,
                rl_ranges_of_call(peer->correlationId));
        break;
    case CUPTI_ACTIVITY_KIND_MEMSET:
        RL_SEND("memset", NULL, fill->deviceId, fill->streamId, fill->start, fill->end, fill->bytes, 0,
                rl_ranges_of_call(fill->correlationId));
        break;
    case CUPTI_ACTIVITY_KIND_MEMORY2:
        send_memory((const void *)record);
        break;
    case CUPTI_ACTIVITY_KIND_DEVICE:
        send_device((const void *)record);
        break;
    default:
        break;
    }
}

/* CUPTI returns a buffer only when all its work is done. Each is sized to fill soon, so that a kill loses little. */
static void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    static _Thread_local size_t next_size = SMALLEST_BUFFER;
    static _Thread_local uint64_t last_time;
    const uint64_t now = rl_activity_now();
    if (now - last_time < BUFFER_NANOSECONDS)
        next_size = next_size < LARGEST_BUFFER ? next_size * 2 : next_size;
    else
        next_size = next_size > SMALLEST_BUFFER ? next_size / 2 : SMALLEST_BUFFER;
    last_time = now;
    *buffer = malloc(next_size);
    *size = *buffer ? next_size : 0;
    *most_records = 0;
}

static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size, size_t used)
{
    (void)size;
    CUpti_Activity *record = NULL;
    while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS)
        send_record(record);
    free(buffer);
    delivered += used;
    size_t dropped = 0;
    if (cuptiActivityGetNumDroppedRecords(context, stream, &dropped) == CUPTI_SUCCESS && dropped)
        RL_SEND("lost", NULL, dropped);
    rl_sender_flush();
}

CUptiResult rl_activity_start(RlCudaMode chosen)
{
    mode = chosen;
    static const CUpti_ActivityKind kinds[] = {
        CUPTI_ACTIVITY_KIND_DEVICE, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
        CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2,
        CUPTI_ACTIVITY_KIND_MEMSET, CUPTI_ACTIVITY_KIND_MEMORY2,

    };
    CUptiResult result = cuptiActivityRegisterCallbacks(lend_buffer, take_buffer);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds && result == CUPTI_SUCCESS; i++)
        result = cuptiActivityEnable(kinds[i]);

    return result;
}

void rl_activity_trace_kernels(bool on)
{
    (on ? cuptiActivityEnable : cuptiActivityDisable)(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
}

size_t rl_activity_flush(bool last)
{
    cuptiActivityFlushAll(last ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
    rl_sender_flush();
    return atomic_exchange(&delivered, 0);
}
