/* The helpers that every back end shares. Each module links its own copy. */
#include "backend/backend.h"

#include "kernels/probe.h"

#include <string.h>
#include <time.h>

double rl_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void rl_info_add_fact(RlBackendInfo *info, const char *key, double value)
{
    size_t count = 0;
    while (info->facts[count].key)
        count++;
    g_assert(count + 1 < RL_MAX_FACTS);
    if (value > 0)
        info->facts[count] = (RlFact){key, value};
}

double rl_info_fact(const RlBackendInfo *info, const char *key)
{
    for (const RlFact *fact = info->facts; fact->key; fact++)
        if (strcmp(fact->key, key) == 0)
            return fact->value;
    return 0;
}

void rl_info_add_condition(RlBackendInfo *info, const char *name, const char *format, ...)
{
    size_t count = 0;
    while (info->conditions[count].name)
        count++;
    g_assert(count + 1 < RL_MAX_NOTES);
    RlCondition *condition = &info->conditions[count];
    condition->name = name;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(condition->text, sizeof condition->text, format, arguments);
    va_end(arguments);
}

int rl_batch_queues(const RlBatch *batch)
{
    int queues = 1;
    for (size_t i = 0; i < batch->count; i++)
        queues = MAX(queues, batch->operations[i].queue + 1);
    return queues;
}

void rl_info_describe_ptx(RlBackendInfo *info, int architecture, int ptx)
{
    g_snprintf(info->architecture, sizeof info->architecture, "sm_%d", architecture);
    info->ptx = ptx;
    info->has_clock = true;
    unsigned types = 1U << RL_TYPE_FP64 | 1U << RL_TYPE_FP32 | 1U << RL_TYPE_INT32;
    types |= ptx >= 53 ? 1U << RL_TYPE_FP16 : 0;
    types |= ptx >= 61 ? 1U << RL_TYPE_INT8 : 0;
    types |= ptx >= 80 ? 1U << RL_TYPE_BF16 : 0;
    info->sets[0] = (RlInstructionSet){.types = types, .chains = 8};
    info->set_count = 1;
}
