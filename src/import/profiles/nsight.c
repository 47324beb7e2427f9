/* Nsight Compute: the raw and details pages of `ncu --csv`, its summaries, and the tables that its window exports. */
#include "import/profiles/profiler.h"

#define PER_CYCLE(operation) "sm__sass_thread_inst_executed_op_" operation "_pred_on.sum.per_cycle_elapsed"
#define INSTRUCTIONS(operation)                                                                        \
    {                                                                                                  \
        "predicated-on " operation " thread instructions executed per cycle", PER_CYCLE(operation), 1, \
            RL_ALIAS_FALLBACK                                                                          \
    }
#define FALLBACK(title, metric)             \
    {                                       \
        title, metric, 1, RL_ALIAS_FALLBACK \
    }

static const char dram_share[] = "dram__throughput.avg.pct_of_peak_sustained_elapsed";
static const char tensor_share[] = "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active";

/* The details page gives labels in place of names. */
static const RlAlias aliases[] = {
    FALLBACK("duration", "gpu__time_duration.sum"),
    /* There is one GPU, so the sum, the mean and the extremes are the same. */
    FALLBACK("gpu__time_duration.???", "gpu__time_duration.sum"),
    FALLBACK("gpu__time_active.???", "gpu__time_duration.sum"),
    FALLBACK("elapsed cycles", "sm__cycles_elapsed.avg"),
    FALLBACK("???__cycles_elapsed.max", "sm__cycles_elapsed.avg"),
    FALLBACK("sm__cycles_elapsed.max", "sm__cycles_elapsed.avg"),
    FALLBACK("sm frequency", "sm__cycles_elapsed.avg.per_second"),
    FALLBACK("gpc__cycles_elapsed.avg.per_second", "sm__cycles_elapsed.avg.per_second"),
    FALLBACK("grid size", "launch__grid_size"),
    FALLBACK("block size", "launch__block_size"),
    FALLBACK("registers per thread", "launch__registers_per_thread"),
    FALLBACK("# registers", "launch__registers_per_thread"),
    FALLBACK("static shared memory per block", "launch__shared_mem_per_block_static"),
    FALLBACK("dynamic shared memory per block", "launch__shared_mem_per_block_dynamic"),
    FALLBACK("# sms", "device__attribute_multiprocessor_count"),
    FALLBACK("memory throughput", "dram__bytes.sum.per_second"),
    FALLBACK("dram bandwidth", "dram__bytes.sum.per_second"),
    FALLBACK("dram throughput", dram_share),
    FALLBACK("sol dram", dram_share),
    FALLBACK("sol fb", dram_share),
    FALLBACK("gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed", dram_share),
    FALLBACK("dram frequency", "dram__cycles_elapsed.avg.per_second"),
    FALLBACK("memory frequency", "dram__cycles_elapsed.avg.per_second"),
    FALLBACK("theoretical dram bytes accessible", "dram__bytes.sum.peak_sustained"),
    {"sm__pipe_tensor*.avg.pct_of_peak_sustained_*", tensor_share, 1, RL_ALIAS_TERM},
    {"sm__inst_executed_pipe_tensor*.avg.pct_of_peak_sustained_*", tensor_share, 1, RL_ALIAS_TERM},
    {"sm__inst_executed_pipe_tensor_op_*.sum", "sm__inst_executed_pipe_tensor.sum", 1, RL_ALIAS_TERM},
    INSTRUCTIONS("dadd"),
    INSTRUCTIONS("dmul"),
    INSTRUCTIONS("dfma"),
    INSTRUCTIONS("fadd"),
    INSTRUCTIONS("fmul"),
    INSTRUCTIONS("ffma"),
    INSTRUCTIONS("hadd"),
    INSTRUCTIONS("hmul"),
    INSTRUCTIONS("hfma"),
    {"predicated-on dfma operations per cycle", PER_CYCLE("dfma"), 0.5, RL_ALIAS_FALLBACK},
    {"predicated-on ffma operations per cycle", PER_CYCLE("ffma"), 0.5, RL_ALIAS_FALLBACK},
    {0},
};

static const char *const kernel_titles[] = {"Kernel Name", "Demangled Name", "Function Name", "Mangled Name", NULL};

static bool is_header(const RlCsvRow *row)
{
    return rl_csv_row_find(row, kernel_titles) >= 0 &&
           rl_csv_row_find(row, RL_TITLES("ID", "Process ID", "Metric Name")) >= 0;
}

/* Nsight Compute connects to all processes before it prints any table. */
static RlHeading read_heading(const char *line)
{
    const bool connects = g_str_has_prefix(line, "==PROF== Connected");
    return (RlHeading){.ends_table = connects, .starts_run = connects};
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
    .read_heading = read_heading,
    .text = &rl_text_nsight,
};
