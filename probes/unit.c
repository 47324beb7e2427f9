/* What each compute unit has of its own: shared memory and registers. */
#include "probes/precompile.h"
#include "probes/roofs.h"
#include "probes/steps.h"

#include <math.h>

bool rl_probe_shared(RlBench *bench, GError **error)
{
    (void)error;
    if (!rl_info_has(bench->info, RL_HAS_SHARED_MEMORY))
        return true;
    uint32_t threads = bench->info->is_cpu ? 256 : MAX(bench->block, 32);
    RlProbeTask task = {{"shared_read", .defines = {{"THREADS", (int)threads}}}, {bench->blocks}, .block = {threads}};
    rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, RL_KEY_SHARED_READ, RL_KEY_COUNT);
    task.spec.name = "shared_conflicts";
    rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, RL_KEY_SHARED_CONFLICTS, RL_KEY_COUNT);
    return true;
}

/* The registers that the blocks resident on a unit hold, and those of one block. */
static bool count_resident(RlBench *bench, int live, double *held, double *of_block, GError **error)
{
    enum {
        THREADS = 128,
        GRANULE = 8,
        ROUNDS = 500
    };
    const RlBackendInfo *info = bench->info;
    RlProbeTask task = {{"resident", .defines = {{"LIVE", live}}},
                        {info->units * info->unit_threads / THREADS},
                        {THREADS},
                        .rounds = ROUNDS};
    if (rl_foresee(bench, &task))
        return true;
    uint32_t counts[2] = {0};
    RlOperation operation;
    if (!rl_bench_bind(bench, &task, &operation, error) || !rl_bench_put(bench, bench->out, 0, counts, 2, error) ||
        !rl_backend_launch(bench->backend, &operation.launch, error) ||
        !rl_bench_get(bench, bench->out, 0, counts, 2, error))
        return false;
    double registers = rl_backend_registers(bench->backend, operation.launch.kernel);
    *of_block = THREADS * GRANULE * ceil(registers / GRANULE);
    *held = *of_block * ceil((double)counts[1] / info->units);
    return true;
}

/* The register file fits the resident blocks but not one more. Several register counts narrow these two bounds. */
bool rl_probe_registers(RlBench *bench, GError **error)
{
    enum {
        BANK = 4096
    };
    static const int live_values[] = {50, 66, 86, 114};
    if (!rl_info_has(bench->info, RL_HAS_REGISTER_COUNTS))
        return true;
    double least = 0, beyond = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(live_values); i++) {
        double held = 0, of_block = 0;
        if (!count_resident(bench, live_values[i], &held, &of_block, error))
            return false;
        least = fmax(least, held);
        beyond = fmin(beyond, held + of_block);
    }
    if (bench->foreseen)
        return true;
    double size = BANK * ceil(least / BANK);
    if (size == 0 || size >= beyond)
        return rl_fail(error, RL_ERROR_FAILED,
                       "the numbers of resident blocks are consistent with no register file size");
    rl_bench_offer(bench, RL_KEY_REGISTERS, size, &(RlSampled){.disturbed = bench->busy});
    return true;
}
