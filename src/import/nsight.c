/* Nsight Compute: the raw and details pages of `ncu --csv`, its summaries, and the tables that its window exports. */
#include "import/profiler.h"

#define PER_CYCLE(operation) "sm__sass_thread_inst_executed_op_" operation "_pred_on.sum.per_cycle_elapsed"
#define INSTRUCTIONS(operation)                                                                                        \
    {                                                                                                                  \
        "predicated-on " operation " thread instructions executed per cycle", PER_CYCLE(operation), 1, RL_ALIAS_STANDS \
    }
#define STANDS(title, metric)             \
    {                                     \
        title, metric, 1, RL_ALIAS_STANDS \
    }

static const char dram_share[] = "dram__throughput.avg.pct_of_peak_sustained_elapsed";
static const char tensor_share[] = "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active";

/* The details page gives labels in place of names. */
static const RlAlias aliases[] = {
    STANDS("duration", "gpu__time_duration.sum"),
    STANDS("gpu__time_duration.avg", "gpu__time_duration.sum"),
    STANDS("elapsed cycles", "sm__cycles_elapsed.avg"),
    STANDS("???__cycles_elapsed.max", "sm__cycles_elapsed.avg"),
    STANDS("sm__cycles_elapsed.max", "sm__cycles_elapsed.avg"),
    STANDS("sm frequency", "sm__cycles_elapsed.avg.per_second"),
    STANDS("gpc__cycles_elapsed.avg.per_second", "sm__cycles_elapsed.avg.per_second"),
    STANDS("grid size", "launch__grid_size"),
    STANDS("block size", "launch__block_size"),
    STANDS("registers per thread", "launch__registers_per_thread"),
    STANDS("# registers", "launch__registers_per_thread"),
    STANDS("static shared memory per block", "launch__shared_mem_per_block_static"),
    STANDS("dynamic shared memory per block", "launch__shared_mem_per_block_dynamic"),
    STANDS("# sms", "device__attribute_multiprocessor_count"),
    STANDS("memory throughput", "dram__bytes.sum.per_second"),
    STANDS("dram bandwidth", "dram__bytes.sum.per_second"),
    STANDS("dram throughput", dram_share),
    STANDS("sol dram", dram_share),
    STANDS("sol fb", dram_share),
    STANDS("gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed", dram_share),
    STANDS("dram frequency", "dram__cycles_elapsed.avg.per_second"),
    STANDS("memory frequency", "dram__cycles_elapsed.avg.per_second"),
    STANDS("theoretical dram bytes accessible", "dram__bytes.sum.peak_sustained"),
    {"sm__pipe_tensor*.avg.pct_of_peak_sustained_*", tensor_share, 1, RL_ALIAS_ADDS},
    {"sm__inst_executed_pipe_tensor*.avg.pct_of_peak_sustained_*", tensor_share, 1, RL_ALIAS_ADDS},
    {"sm__inst_executed_pipe_tensor_op_*.sum", "sm__inst_executed_pipe_tensor.sum", 1, RL_ALIAS_ADDS},
    INSTRUCTIONS("dadd"),
    INSTRUCTIONS("dmul"),
    INSTRUCTIONS("dfma"),
    INSTRUCTIONS("fadd"),
    INSTRUCTIONS("fmul"),
    INSTRUCTIONS("ffma"),
    INSTRUCTIONS("hadd"),
    INSTRUCTIONS("hmul"),
    INSTRUCTIONS("hfma"),
    {"predicated-on dfma operations per cycle", PER_CYCLE("dfma"), 0.5, RL_ALIAS_STANDS},
    {"predicated-on ffma operations per cycle", PER_CYCLE("ffma"), 0.5, RL_ALIAS_STANDS},
    {0},
};

static const char *const kernel_titles[] = {"Kernel Name", "Demangled Name", "Function Name", "Mangled Name", NULL};

static bool is_header(const RlRow *row)
{
    return rl_row_find(row, kernel_titles) >= 0 && rl_row_find(row, RL_TITLES("ID", "Process ID", "Metric Name")) >= 0;
}

const RlProfiler rl_profiler_nsight = {
    .tool = "Nsight Compute",
    .advice = "`ncu --set roofline --page raw --csv PROGRAM` collects all that is needed",
    .is_header = is_header,
    .titles =
        {
            [RL_COLUMN_ID] = RL_TITLES("ID"),
            [RL_COLUMN_PROCESS] = RL_TITLES("Process ID"),
            [RL_COLUMN_KERNEL] = kernel_titles,
            [RL_COLUMN_DEVICE] = RL_TITLES("Device", "device__attribute_device_index", "Device Name"),
            [RL_COLUMN_GRID] = RL_TITLES("Grid Size"),
            [RL_COLUMN_BLOCK] = RL_TITLES("Block Size", "Block Size [block]"),
            [RL_COLUMN_PROGRAM] = RL_TITLES("Process Name"),
            [RL_COLUMN_GPU_NAME] = RL_TITLES("device__attribute_display_name", "Device Name"),
            [RL_COLUMN_CAPABILITY] = RL_TITLES("CC"),
            [RL_COLUMN_LAUNCHES] = RL_TITLES("Invocations"),
            [RL_COLUMN_METRIC] = RL_TITLES("Metric Name"),
            [RL_COLUMN_UNIT] = RL_TITLES("Metric Unit"),
            [RL_COLUMN_VALUE] = RL_TITLES("Metric Value", "Average"),
        },
    .aliases = aliases,
};
