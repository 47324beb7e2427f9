/* nvprof: its summary, its GPU trace, and its metrics by kernel or by launch. */
#include "import/profiles/profiler.h"

#include <string.h>

#define OPERATIONS(kind) "sm__sass_thread_inst_executed_op_" kind "add_pred_on.sum"

/* nvprof counts flops, not instructions. They are entered as that many additions; an fp16 addition is two flops. */
static const RlAlias aliases[] = {
    {"duration", "gpu__time_duration.sum", 1, RL_ALIAS_EXACT},
    {"time", "gpu__time_duration.sum", 1, RL_ALIAS_TOTAL},
    {"grid ?", "launch__grid_size", 1, RL_ALIAS_FACTOR},
    {"block ?", "launch__block_size", 1, RL_ALIAS_FACTOR},
    {"registers per thread", "launch__registers_per_thread", 1, RL_ALIAS_EXACT},
    {"regs*", "launch__registers_per_thread", 1, RL_ALIAS_EXACT},
    {"ssmem*", "launch__shared_mem_per_block_static", 1, RL_ALIAS_EXACT},
    {"dsmem*", "launch__shared_mem_per_block_dynamic", 1, RL_ALIAS_EXACT},
    {"static smem", "launch__shared_mem_per_block_static", 1, RL_ALIAS_EXACT},
    {"dynamic smem", "launch__shared_mem_per_block_dynamic", 1, RL_ALIAS_EXACT},
    {"size", "copy__size", 1, RL_ALIAS_EXACT},
    {"flop_count_dp", OPERATIONS("d"), 1, RL_ALIAS_EXACT},
    {"flop_count_sp", OPERATIONS("f"), 1, RL_ALIAS_EXACT},
    {"flop_count_hp", OPERATIONS("h"), 0.5, RL_ALIAS_EXACT},
    {"flops_dp", OPERATIONS("d"), 1, RL_ALIAS_EXACT},
    {"flops_sp", OPERATIONS("f"), 1, RL_ALIAS_EXACT},
    {"dram_read_bytes", "dram__bytes_read.sum", 1, RL_ALIAS_EXACT},
    {"dram_write_bytes", "dram__bytes_write.sum", 1, RL_ALIAS_EXACT},
    {"dram_read_transactions", "dram__bytes_read.sum", 32, RL_ALIAS_FALLBACK},
    {"dram_write_transactions", "dram__bytes_write.sum", 32, RL_ALIAS_FALLBACK},
    {"dram_read_throughput", "dram__bytes_read.sum.per_second", 1, RL_ALIAS_EXACT},
    {"dram_write_throughput", "dram__bytes_write.sum.per_second", 1, RL_ALIAS_EXACT},
    {"l2_read_transactions", "lts__t_sectors.sum", 1, RL_ALIAS_TERM},
    {"l2_write_transactions", "lts__t_sectors.sum", 1, RL_ALIAS_TERM},
    {"shared_load_transactions", "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum", 1, RL_ALIAS_TERM},
    {"shared_store_transactions", "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum", 1, RL_ALIAS_TERM},
    {"tensor_*_fu_utilization", "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active", 10, RL_ALIAS_TERM},
    {0},
};

static bool has(const RlCsvRow *row, const char *title)
{
    return rl_csv_row_find(row, RL_TITLES(title)) >= 0;
}

static bool is_header(const RlCsvRow *row)
{
    if (has(row, "Kernel"))
        return has(row, "Device") && (has(row, "Invocations") || has(row, "Stream"));
    return has(row, "Name") && (has(row, "Grid X") || (has(row, "Grid Size") && has(row, "Start")) ||
                                (has(row, "Calls") && has(row, "Avg")));
}

/* Ranges repeat the kernels, and old versions list API calls under a kernel's header. */
static RlHeading read_heading(const char *line)
{
    static const char *const commands[] = {", command: ", "Profiling application: "};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strstr(line, commands[i]))
            return (RlHeading){.ends_table = true, .command = strstr(line, commands[i]) + strlen(commands[i])};
    return (RlHeading){
        .ends_table = strstr(line, " result:") || strstr(line, "API calls:"),
        .skips_next = strstr(line, "API calls") || strstr(line, "NVTX") || strstr(line, "Unified Memory"),
    };
}

void rl_cuda_classify(const RlCells cells, RlProfiledLaunch *launch, const char *name)
{
    static const struct {
        const char *operation;
        RlActivityKind activity;
    } copies[] = {
        {"memcpy Hto", RL_ACTIVITY_UPLOAD},
        {"memcpy Host-to-", RL_ACTIVITY_UPLOAD},
        {"memcpy DtoH", RL_ACTIVITY_DOWNLOAD},
        {"memcpy AtoH", RL_ACTIVITY_DOWNLOAD},
        {"memcpy Device-to-Host", RL_ACTIVITY_DOWNLOAD},
        {"memcpy Array-to-Host", RL_ACTIVITY_DOWNLOAD},
        {"memcpy Dto", RL_ACTIVITY_DEVICE_COPY},
        {"memcpy Ato", RL_ACTIVITY_DEVICE_COPY},
        {"memcpy Device-to-", RL_ACTIVITY_DEVICE_COPY},
        {"memcpy Array-to-", RL_ACTIVITY_DEVICE_COPY},
        {"memcpy P", RL_ACTIVITY_PEER_COPY},
        {"memset", RL_ACTIVITY_FILL},
    };
    if (*name != '[')
        return;
    const char *operation = g_ascii_strncasecmp(name, "[CUDA ", strlen("[CUDA ")) == 0 ? name + strlen("[CUDA ") : "";
    /* Nsight Systems lists the migrations of managed memory as copies. */
    if (g_str_has_prefix(operation, "Unified Memory "))
        operation += strlen("Unified Memory ");
    if (g_str_has_prefix(operation, "memcpy Unified "))
        launch->activity = strstr(operation, "Host-to-")   ? RL_ACTIVITY_UPLOAD
                           : strstr(operation, "-to-Host") ? RL_ACTIVITY_DOWNLOAD
                                                           : RL_ACTIVITY_PEER_COPY;
    for (size_t i = 0; launch->activity == RL_ACTIVITY_KERNEL && i < G_N_ELEMENTS(copies); i++)
        if (g_ascii_strncasecmp(operation, copies[i].operation, strlen(copies[i].operation)) == 0)
            launch->activity = copies[i].activity;
    if (launch->activity == RL_ACTIVITY_KERNEL || strstr(name, "HtoH") || strstr(name, "Host-to-Host"))
        launch->meaning = RL_ROW_UNKNOWN_ACTIVITY;
    launch->pinned = rl_title_equal(cells[RL_COLUMN_FROM], "Pinned") || rl_title_equal(cells[RL_COLUMN_TO], "Pinned");
}

static void classify(const RlCells cells, RlProfiledLaunch *launch, GString *name)
{
    rl_cuda_classify(cells, launch, name->str);
    if (*cells[RL_COLUMN_TYPE] && !rl_title_equal(cells[RL_COLUMN_TYPE], "GPU activities"))
        launch->meaning = RL_ROW_HOST_CALL;

    /* A trace may end each name in its correlation number. */
    const char *number = strrchr(name->str, '[');
    if (number && number > name->str + 1 && number[-1] == ' ' &&
        g_str_equal(number + 1 + strspn(number + 1, "0123456789"), "]"))
        g_string_truncate(name, (gsize)(number - 1 - name->str));
}

const RlProfiler rl_profiler_nvprof = {
    .tool = "nvprof",
    .advice = "import the output of `nvprof --csv --print-gpu-trace PROGRAM` together with that of `nvprof --csv "
              "--metrics flop_count_sp,flop_count_dp,dram_read_transactions,dram_write_transactions PROGRAM`",
    .is_header = is_header,
    .titles =
        {
            [RL_COLUMN_KERNEL] = RL_TITLES("Kernel", "Name"),
            [RL_COLUMN_DEVICE] = RL_TITLES("Device"),
            [RL_COLUMN_GRID] = RL_TITLES("Grid Size"),
            [RL_COLUMN_BLOCK] = RL_TITLES("Block Size"),
            [RL_COLUMN_LAUNCHES] = RL_TITLES("Invocations", "Calls"),
            [RL_COLUMN_TYPE] = RL_TITLES("Type"),
            [RL_COLUMN_FROM] = RL_TITLES("SrcMemType"),
            [RL_COLUMN_TO] = RL_TITLES("DstMemType"),
            [RL_COLUMN_ROUNDED_START] = RL_TITLES("Start"),
            [RL_COLUMN_STREAM] = RL_TITLES("Stream"),
            [RL_COLUMN_METRIC] = RL_TITLES("Metric Name", "Event Name"),
            [RL_COLUMN_VALUE] = RL_TITLES("Avg"),
        },
    .aliases = aliases,
    .binary_units = true,
    .read_heading = read_heading,
    .classify = classify,
    .text = &rl_text_nvprof,
};
