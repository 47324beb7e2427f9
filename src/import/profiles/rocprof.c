/* The CSV of rocprof, rocprofv2 and rocprofv3: statistics, kernel traces, counters, and the list of agents. */
#include "import/profiles/profiler.h"

#include <math.h>

enum {
    WAVEFRONT = 64,     /* threads for which each counted instruction stands */
    MATRIX_FLOPS = 512, /* that a count of MFMA_MOPS stands for */
    SMALL_REQUEST = 32, /* bytes; the others are twice that, and on MI300 some are four times */
};

#define VECTOR(counter, operation, scale)                                                                            \
    {                                                                                                                \
        "sq_insts_valu_" counter, "sm__sass_thread_inst_executed_op_" operation "_pred_on.sum", scale, RL_ALIAS_TERM \
    }
#define MATRIX(counter, metric)                                                 \
    {                                                                           \
        "sq_insts_valu_mfma_mops_" counter, metric, MATRIX_FLOPS, RL_ALIAS_TERM \
    }

/* The counters are entered as the NVIDIA ones that mean the same. Those for fp16 count pairs. */
static const RlAlias aliases[] = {
    {"durationns", "gpu__time_duration.sum", 1, RL_ALIAS_EXACT},
    {"totaldurationns", "gpu__time_duration.sum", 1, RL_ALIAS_TOTAL},
    {"grd", "launch__thread_count", 1, RL_ALIAS_FACTOR},
    {"grid_size*", "launch__thread_count", 1, RL_ALIAS_FACTOR},
    {"wgr", "launch__block_size", 1, RL_ALIAS_FACTOR},
    {"workgroup_size*", "launch__block_size", 1, RL_ALIAS_FACTOR},
    {"*vgpr", "launch__registers_per_thread", 1, RL_ALIAS_TERM},
    {"*vgpr_count", "launch__registers_per_thread", 1, RL_ALIAS_TERM},
    {"lds", "launch__shared_mem_per_block_static", 1, RL_ALIAS_EXACT},
    {"lds_per_workgroup", "launch__shared_mem_per_block_static", 1, RL_ALIAS_EXACT},
    {"lds_block_size", "launch__shared_mem_per_block_static", 1, RL_ALIAS_EXACT},
    {"group_segment_size", "launch__shared_mem_per_block_static", 1, RL_ALIAS_EXACT},
    {"fetch*size", "dram__bytes_read.sum", 1, RL_ALIAS_EXACT},
    {"write*size", "dram__bytes_write.sum", 1, RL_ALIAS_EXACT},
    {"tcc_ea*_rdreq_sum", "tcc__reads", 1, RL_ALIAS_TERM},
    {"tcc_ea*_rdreq_32b_sum", "tcc__reads_32", 1, RL_ALIAS_TERM},
    {"tcc_bubble_sum", "tcc__reads_128", 1, RL_ALIAS_TERM},
    {"tcc_ea*_wrreq_sum", "tcc__writes", 1, RL_ALIAS_TERM},
    {"tcc_ea*_wrreq_64b_sum", "tcc__writes_64", 1, RL_ALIAS_TERM},
    VECTOR("add_f64", "dadd", WAVEFRONT),
    VECTOR("mul_f64", "dmul", WAVEFRONT),
    VECTOR("fma_f64", "dfma", WAVEFRONT),
    VECTOR("add_f32", "fadd", WAVEFRONT),
    VECTOR("mul_f32", "fmul", WAVEFRONT),
    VECTOR("fma_f32", "ffma", WAVEFRONT),
    VECTOR("add_f16", "hadd", WAVEFRONT / 2.0),
    VECTOR("mul_f16", "hmul", WAVEFRONT / 2.0),
    VECTOR("fma_f16", "hfma", WAVEFRONT / 2.0),
    MATRIX("f64", "sm__ops_path_tensor_src_fp64.sum"),
    MATRIX("f32", "mfma__flops_fp32"),
    MATRIX("f16", "sm__ops_path_tensor_src_fp16.sum"),
    MATRIX("bf16", "sm__ops_path_tensor_src_bf16_dst_fp32.sum"),
    MATRIX("f8", "sm__ops_path_tensor_src_fp8.sum"),
    MATRIX("i8", "sm__ops_path_tensor_src_int8.sum"),
    {0},
};

static const RlImpliedUnit implied_units[] = {{"*durationns", "ns"}, {"fetch*size", "KiB"}, {"write*size", "KiB"}, {0}};

static bool is_header(const RlCsvRow *row)
{
    if (rl_csv_row_find(row, RL_TITLES("Kernel_Name")) >= 0)
        return rl_csv_row_find(row, RL_TITLES("gpu-id", "Agent_Id", "Dispatch_Id", "grd")) >= 0;
    if (rl_csv_row_find(row, RL_TITLES("Name")) >= 0)
        return rl_csv_row_find(row, RL_TITLES("TotalDurationNs", "Product_Name")) >= 0;
    /* Traces of copies and of API calls hold no kernels, but lie in the same folder. */
    return rl_csv_row_find(row, RL_TITLES("Direction", "Function")) >= 0 &&
           rl_csv_row_find(row, RL_TITLES("Start_Timestamp")) >= 0;
}

/* The statistics of API calls, of copies and of whole domains have the header of the kernels'. */
static bool is_host_call(const char *name)
{
    static const char *const starts[] = {
        "hsa_", "__hip", "roctx", "HIP_", "HSA_", "MARKER_", "RCCL_", "SCRATCH_MEMORY", "MEMORY_ALLOCATION"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(name, starts[i]) && !strchr(name, '('))
            return true;
    return (g_str_has_prefix(name, "hip") && g_ascii_isupper(name[3]) && !strchr(name, '(')) ||
           g_str_equal(name, "KERNEL_DISPATCH") || g_str_equal(name, "MEMORY_COPY");
}

static void classify(const RlCells cells, RlProfiledLaunch *launch, GString *name)
{
    static const char *const suffixes[] = {" [clone .kd]", " (.kd)", ".kd"};
    static const char *const copies[] = {"MEMORY_COPY_*", "Copy*To*", "*_TO_HOST", "*_TO_DEVICE", "async-copy*"};
    if (*cells[RL_COLUMN_TYPE] || is_host_call(name->str))
        launch->meaning = RL_ROW_HOST_CALL;
    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++)
        if (!strpbrk(name->str, "(.") && g_pattern_match_simple(copies[i], name->str))
            launch->meaning = RL_ROW_UNKNOWN_ACTIVITY;
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(name->str, suffixes[i]))
            g_string_truncate(name, name->len - strlen(suffixes[i]));
}

static void set_bytes(RlMetricValues *metrics, const char *metric, double small_requests)
{
    const int bytes = rl_metric_find(metric);
    if (!metrics->known[bytes])
        rl_metrics_set(metrics, bytes, SMALL_REQUEST * fmax(small_requests, 0));
}

/* A grid is given in threads. Requests to memory give bytes only with the number of them that have another size. */
static void finish(RlMetricValues *metrics)
{
    const double *at = metrics->at;
    if (at[RL_METRIC_THREADS] > 0 && at[RL_METRIC_BLOCK] > 0)
        rl_metrics_set(metrics, RL_METRIC_GRID, ceil(at[RL_METRIC_THREADS] / at[RL_METRIC_BLOCK]));
    if (metrics->known[RL_METRIC_READS] && metrics->known[RL_METRIC_READS_32])
        set_bytes(metrics, "dram__bytes_read.sum",
                  2 * at[RL_METRIC_READS] - at[RL_METRIC_READS_32] + 2 * at[RL_METRIC_READS_128]);
    if (metrics->known[RL_METRIC_WRITES] && metrics->known[RL_METRIC_WRITES_64])
        set_bytes(metrics, "dram__bytes_write.sum", at[RL_METRIC_WRITES] + at[RL_METRIC_WRITES_64]);
}

const RlProfiler rl_profiler_rocprof = {
    .tool = "rocprof",
    .advice = "import a kernel trace together with the counters FETCH_SIZE, WRITE_SIZE, SQ_INSTS_VALU_{ADD,MUL,FMA}_F* "
              "and SQ_INSTS_VALU_MFMA_MOPS_*",
    .is_header = is_header,
    .titles =
        {
            [RL_COLUMN_ID] = RL_TITLES("Dispatch_Id", "Correlation_Id"),
            [RL_COLUMN_PROCESS] = RL_TITLES("Process_Id"),
            [RL_COLUMN_KERNEL] = RL_TITLES("Kernel_Name", "Name", "Direction"),
            [RL_COLUMN_DEVICE] = RL_TITLES("Logical_Node_Id", "Node_Id", "gpu-id", "Agent_Id"),
            [RL_COLUMN_GPU_NAME] = RL_TITLES("Product_Name"),
            [RL_COLUMN_LAUNCHES] = RL_TITLES("Calls"),
            [RL_COLUMN_TYPE] = RL_TITLES("Agent_Type"),
            [RL_COLUMN_START] = RL_TITLES("BeginNs", "Start_Timestamp"),
            [RL_COLUMN_END] = RL_TITLES("EndNs", "End_Timestamp", "Stop_Timestamp"),
            [RL_COLUMN_METRIC] = RL_TITLES("Counter_Name"),
            [RL_COLUMN_VALUE] = RL_TITLES("Counter_Value"),
        },
    .aliases = aliases,
    .implied_units = implied_units,
    .classify = classify,
    .finish = finish,
};
