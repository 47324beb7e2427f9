#include "profile/cpu/module/x86/tally.h"

#include "profile/cpu/module/output.h"
#include "profile/cpu/module/x86/plan.h"

static void describe_piece(const RlCodeCache *cache, RlPiece *piece)
{
    static uint32_t last_number;
    static char text[2 * RL_MOST_STEPS * ZYDIS_MAX_INSTRUCTION_LENGTH + 1];
    if (piece->connection == rl_output_connection())
        return;
    char *end = text;
    for (size_t i = 0; i < piece->length; i++) {
        const uint8_t byte = cache->originals[piece->original + i];
        *end++ = "0123456789abcdef"[byte >> 4];
        *end++ = "0123456789abcdef"[byte & 0xf];
    }
    *end = '\0';
    piece->number = ++last_number;
    rl_mapping_describe(rl_mappings_find_known(piece->address));
    RL_OUTPUT("code", text, piece->number, piece->address);
    piece->connection = rl_output_connection();
}

static void send_run(RlCodeCache *cache, RlThread *thread, uint32_t index, uint64_t count)
{
    const RlExit *exit = &cache->exits[index];
    RlPiece *piece = &cache->pieces[exit->piece];
    if (exit->length == 0 || rl_is_in_module(piece->address))
        return;
    rl_thread_describe(thread);
    describe_piece(cache, piece);
    const bool is_indirect = piece->ends_indirectly && exit->length == piece->length;
    RL_OUTPUT("ran", NULL, thread->number, piece->number, exit->length, count, is_indirect ? 0 : cache->targets[index],
              cache->recorder != NULL);
}

/* A passage was taken as often as all the later exits of its trace. */
static void send_runs(RlCodeCache *cache, RlThread *thread)
{
    uint64_t later = 0;
    for (uint32_t i = cache->used.exits - 1; i > 0; i--) {
        RlExit *exit = &cache->exits[i];
        const uint64_t count = __atomic_load_n(&cache->counts[i], __ATOMIC_RELAXED) - exit->sent;
        later = (exit->is_last ? 0 : later) + count;
        if (count)
            exit->sent += count;
        if (exit->kind == RL_EXIT_PASSAGE ? later : count)
            send_run(cache, thread, i, count ? count : later);
    }
}

static void send_probes(RlCodeCache *cache, RlThread *thread)
{
    for (RlLaneProbe *probe = cache->probes; probe < cache->probes + cache->used.probes; probe++) {
        const uint64_t executions = __atomic_load_n(&probe->executions, __ATOMIC_RELAXED) - probe->sent_executions;
        const int64_t sum = (int64_t)(__atomic_load_n(&probe->sum, __ATOMIC_RELAXED) - probe->sent_sum);
        if (!executions || sum < 0 || rl_is_in_module(probe->address))
            continue;
        probe->sent_executions += executions;
        probe->sent_sum += sum;
        rl_thread_describe(thread);
        rl_mapping_describe(rl_mappings_find_known(probe->address));
        RL_OUTPUT(probe->offset ? "repeats" : "lanes", NULL, thread->number, probe->address, executions, sum,
                  cache->recorder != NULL);
    }
}

void rl_tally_send(RlCodeCache *cache, RlThread *thread)
{
    if (!cache || cache->is_stale)
        return;
    send_runs(cache, thread);
    send_probes(cache, thread);
}
