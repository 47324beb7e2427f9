#include "profile/opencl/replay/meter.h"

#include "profile/opencl/replay/equalities.h"
#include "profile/opencl/replay/flops.h"
#include "profile/opencl/replay/plugin.h"

#include <string.h>
#include <sys/resource.h>

enum {
    MOST_RESIDENT_KIB = 1 << 20,
    INSTRUCTIONS_BETWEEN_CHECKS = 1 << 14,
    STRAY_COST = 200, /* the instructions that Oclgrind could run while it words its complaint */
};

static RlMeter meter;
static GHashTable *touched[2]; /* the addresses read in this run, and those written */

RlMeter *rl_meter(void)
{
    return &meter;
}

void rl_meter_start(uint64_t instruction_limit, double group_share)
{
    meter.instruction_limit = instruction_limit;
    meter.group_share = group_share;
    meter.work = (RlWork){0};
    meter.was_stopped = meter.has_strayed = false;
    g_clear_pointer(&meter.failure, g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(touched); i++) {
        g_clear_pointer(&touched[i], g_hash_table_unref);
        touched[i] = g_hash_table_new(NULL, NULL);
    }
}

/* Stores that are scattered over a huge buffer take a page each. */
static bool is_out_of_memory(void)
{
    static unsigned calls;
    struct rusage usage;
    return ++calls % INSTRUCTIONS_BETWEEN_CHECKS == 0 && getrusage(RUSAGE_SELF, &usage) == 0 &&
           usage.ru_maxrss > MOST_RESIDENT_KIB;
}

bool rl_on_instruction(const void *instruction, unsigned size, unsigned lanes, bool is_true)
{
    const RlArithmetic arithmetic = rl_instruction_arithmetic(instruction, lanes);
    meter.work.parts[size == sizeof(double) ? RL_WORK_FP64 : RL_WORK_FP32] += arithmetic.flops;
    meter.work.parts[RL_WORK_SPECIAL] += arithmetic.special;
    rl_equalities_note(instruction, is_true);
    meter.was_stopped = ++meter.work.instructions > meter.instruction_limit || is_out_of_memory();
    return !meter.was_stopped;
}

/* Small integers, which serve as indices; or floats of either sign up to 2, a quarter of them 0. */
static uint32_t made_up_word(size_t index, bool is_integer)
{
    const uint32_t noise = (uint32_t)((index + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    if (is_integer)
        return index % 2 ? 0 : noise >> 29;
    const float real = noise >> 8 & 3 ? (float)(int32_t)noise * 0x1p-30F : 0;
    uint32_t word;
    memcpy(&word, &real, sizeof word);
    return word;
}

static void scramble(char *bytes, size_t size, size_t offset, bool is_integer)
{
    for (size_t i = 0; i < size; i++) {
        const size_t at = offset + i;
        bytes[i] = (char)(made_up_word(at / sizeof(uint32_t), is_integer) >> at % sizeof(uint32_t) * CHAR_BIT);
    }
}

static void touch(size_t index, const RlSimulatedAccess *access, double bytes)
{
    RlRegion *region = &meter.regions[index];
    const size_t offset = access->host - region->start;
    const int side = access->is_store;
    if (region->is_scrambled && !access->is_store)
        scramble(access->host, access->size, offset, region->holds_integers);
    region->lowest[side] = region->past_highest[side] ? MIN(region->lowest[side], offset) : offset;
    region->past_highest[side] = MAX(region->past_highest[side], offset + access->size);
    meter.work.address_sum += offset;
    if (g_hash_table_add(touched[side], access->host))
        meter.work.parts[RL_WORK_FIRST_TOUCHED + 2 * index + side] += bytes;
}

void rl_on_access(const RlSimulatedAccess *access)
{
    const double bytes = access->size * (access->is_by_group ? meter.group_share : 1);
    meter.work.parts[access->is_local ? RL_WORK_LOCAL_BYTES : RL_WORK_GLOBAL_BYTES] += bytes;
    meter.work.parts[RL_WORK_ATOMICS] += access->is_atomic && !access->is_store && !access->is_local;
    if (!access->host)
        return;
    if (access->is_local && meter.scrambles_local && !access->is_store)
        scramble(access->host, access->size, (uintptr_t)access->host, false);
    for (size_t i = 0; i < meter.region_count && !access->is_local; i++)
        if ((uintptr_t)access->host - (uintptr_t)meter.regions[i].start < meter.regions[i].size)
            touch(i, access, bytes);
}

/* Devices let the accesses that Oclgrind calls invalid pass, and many kernels make a few. */
void rl_on_error(const char *message)
{
    if (g_str_has_prefix(message, "Invalid ") || g_str_has_prefix(message, "Index (")) {
        meter.has_strayed = true;
        meter.work.instructions += STRAY_COST;
    } else if (!meter.failure && !meter.was_stopped) {
        const char *second_line = g_str_has_prefix(message, "OCLGRIND FATAL") ? strchr(message, '\n') : NULL;
        const char *cause = second_line ? second_line + 1 : message;
        meter.failure = g_strndup(cause, strcspn(cause, "\n"));
    }
}
