/* What the runner asks of a back end, seen by one that computes nothing and takes a microsecond for each operation. */
#include "kernels/workload/workload.h"
#include "tests/run/steps.h"

#ifdef HAS_CUDA
#include "backend/cuda/compile.h"
#endif

enum {
    FREE_MEMORY = 64 << 20
};

static struct {
    GString *longest;      /* batch of kernels or large copies, as "u0 k0 d0": each operation and its queue */
    RlStopwatch stopwatch; /* of the last batch */
    int buffers, allocations;
    int architecture; /* to compile for, or 0 */
    RlLaunch launch;  /* the last */
    RlLaunch pass[8]; /* the start of the longest batch */
    bool has_graphs, has_managed;
    int graphs, captures, replays;
    size_t captured_passes; /* of the last graph */
} seen;

static bool list(GArray *infos, G_GNUC_UNUSED GError **error)
{
    RlBackendInfo info = {.capabilities = RL_HAS_SHARED_MEMORY,
                          .units = 4,
                          .block_threads = 1024,
                          .largest_buffer = FREE_MEMORY / 2,
                          .sets = {{.types = 1U << RL_TYPE_FP64}},
                          .set_count = 1};
    info.capabilities |= seen.has_graphs ? RL_HAS_GRAPHS : 0;
    info.capabilities |= seen.has_managed ? RL_HAS_MANAGED_MEMORY : 0;
    g_array_append_val(infos, info);
    return true;
}

static RlBackend *open_device(G_GNUC_UNUSED int index, G_GNUC_UNUSED const RlBackendInfo *info,
                              G_GNUC_UNUSED GError **error)
{
    seen.longest = g_string_new(NULL);
    seen.allocations = seen.captures = seen.replays = 0;
    return g_new0(RlBackend, 1);
}

static void close_device(RlBackend *backend)
{
    g_assert_cmpint(seen.buffers, ==, 0);
    g_assert_cmpint(seen.graphs, ==, 0);
    g_string_free(seen.longest, TRUE);
    g_free(backend);
}

static void *allocate(G_GNUC_UNUSED RlBackend *backend, G_GNUC_UNUSED RlMemory memory, size_t bytes,
                      G_GNUC_UNUSED GError **error)
{
    seen.buffers++;
    seen.allocations++;
    return g_malloc(bytes);
}

static void release(G_GNUC_UNUSED RlBackend *backend, G_GNUC_UNUSED RlMemory memory, void *allocation)
{
    seen.buffers--;
    g_free(allocation);
}

static RlCompiled *compile(RlBackend *backend, G_GNUC_UNUSED const RlKernelSpec *spec, G_GNUC_UNUSED GError **error)
{
#ifdef HAS_CUDA
    if (seen.architecture && strcmp(spec->name, "tile_table") != 0) {
        g_autofree char *text = rl_kernel_text(spec);
        g_autoptr(GBytes) code = rl_cuda_compile(text, seen.architecture, error);
        if (!code)
            return NULL;
    }
#endif
    return (RlCompiled *)backend;
}

static bool run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    /* The only call here launches a graph, which is the batch that was captured. */
    const RlCall *call = batch->operations->kind == RL_OPERATION_CALL ? &batch->operations->call : NULL;
    if (call)
        return call->function(call->context, NULL, error) && run(backend, call->context, elapsed, error);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const RlOperation *operation = batch->operations; operation < batch->operations + batch->count; operation++) {
        bool is_launch = operation->kind == RL_OPERATION_LAUNCH;
        if (is_launch)
            seen.launch = operation->launch;
        else if (operation->kind == RL_OPERATION_DOWNLOAD)
            memset(operation->copy.host, 0x7B, operation->copy.bytes);
        if (is_launch || operation->copy.bytes > sizeof(double))
            g_string_append_printf(text, "%s%c%d", text->len ? " " : "", "kud"[operation->kind], operation -> queue);
    }
    if (text->len > seen.longest->len) {
        g_string_assign(seen.longest, text->str);
        for (size_t i = 0; i < MIN(batch->count, G_N_ELEMENTS(seen.pass)); i++)
            seen.pass[i] = batch->operations[i].launch;
    }
    seen.stopwatch = batch->stopwatch;
    elapsed->device = elapsed->wall = 1e-6 * (double)(batch->count * batch->passes);
    return true;
}

static void status(G_GNUC_UNUSED RlBackend *backend, RlStatus *now)
{
    now->free_memory = FREE_MEMORY;
}

static RlGraph *capture(G_GNUC_UNUSED RlBackend *backend, const RlBatch *batch, G_GNUC_UNUSED GError **error)
{
    seen.graphs++;
    seen.captures++;
    seen.captured_passes = batch->passes;
    return g_memdup2(batch, sizeof *batch);
}

static bool launch_graph(G_GNUC_UNUSED void *graph, G_GNUC_UNUSED void *queue, G_GNUC_UNUSED GError **error)
{
    seen.replays++;
    return true;
}

static void free_graph(RlGraph *graph)
{
    seen.graphs--;
    g_free(graph);
}

static const RlBackendOps recorder_ops = {
    .version = RL_BACKEND_VERSION,
    .list = list,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .compile = compile,
    .run = run,
    .status = status,
    .capture = capture,
    .launch_graph = launch_graph,
    .free_graph = free_graph,
};

static const RlBackendEntry recorder = {"recorder", .ops = &recorder_ops};

typedef struct {
    RlBackend *backend;
    RlRunner *runner;
    RlRun run;
    GError *error;
} RecordedRun;

static RecordedRun try_text(const char *text)
{
    RecordedRun trial = {.backend = rl_backend_open_entry(test_context(), &recorder, 0, NULL)};
    trial.runner = rl_runner_new(trial.backend);
    run_text(trial.runner, text, &trial.run, &trial.error);
    return trial;
}

static void recorded_run_clear(RecordedRun *trial)
{
    rl_run_clear(&trial->run);
    g_clear_error(&trial->error);
    rl_runner_free(trial->runner);
    rl_backend_close(trial->backend);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordedRun, recorded_run_clear)

/* A kernel that writes nothing has no result to check. */
#define SILENT "kernel: {flops: 1e6}"

static void test_order(void)
{
    static const char *const cases[][2] = {
        {"{streams: 2, steps: [upload: {bytes: 800}, " SILENT ", download: {bytes: 800}]}", "u0 k0 d0 u1 k1 d1"},
        {"{streams: 2, timing: device, steps: [upload: {bytes: 800}, " SILENT "]}", "u0 k0 u0 k0"},
        {"steps: [upload: {bytes: 800, stream: 3}, kernel: {flops: 1e6, count: 2}]", "u3 k0 k0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(RecordedRun) trial = try_text(cases[i][0]);
        g_assert_no_error(trial.error);
        g_assert_cmpstr(seen.longest->str, ==, cases[i][1]);
    }
}

static void test_totals(void)
{
    for (RlTiming timing = RL_TIMING_WALL; timing <= RL_TIMING_DEVICE; timing++) {
        g_autofree char *text =
            g_strdup_printf("{timing: %s, repeat: 1e6, steps: [upload: {bytes: 80}, kernel: {flops: 1, count: 4}]}",
                            rl_timing_names[timing]);
        g_auto(RecordedRun) trial = try_text(text);
        assert_near(trial.run.seconds, 5, 1e-9);
        assert_near(trial.run.steps[1].seconds, 4, 1e-9);
        g_assert_cmpint(seen.stopwatch, ==, RL_STOPWATCH_QUEUED);
    }
}

static void test_graph(void)
{
    for (int has_graphs = 1; has_graphs >= 0; has_graphs--) {
        seen.has_graphs = has_graphs;
        g_auto(RecordedRun) trial = try_text("{timing: graph, repeat: 1e6, steps: [kernel: {flops: 1, count: 4}]}");
        g_assert_no_error(trial.error);
        assert_near(trial.run.seconds, 4, 1e-9);
        if (!has_graphs) {
            g_assert_cmpint(seen.captures, ==, 0);
            g_assert_cmpint(seen.stopwatch, ==, RL_STOPWATCH_QUEUED);
            continue;
        }
        /* The samples share the last graph, which holds a millisecond or more of passes. */
        assert_between(seen.captures, 1, 3);
        g_assert_cmpint(seen.replays, >=, seen.captures + 7);
        g_assert_cmpuint(seen.captured_passes, >=, 250);
    }
}

static void test_graph_refusals(void)
{
    static const char *const cases[][2] = {
        {"upload: {bytes: 80}", "step 2 (upload): a graph can copy only pinned memory"},
        {"alloc: {bytes: 80}", "step 2 (alloc): a graph cannot allocate"},
        {"download: {bytes: 80, host: pinned}", NULL},
    };
    for (int has_graphs = 1; has_graphs >= 0; has_graphs--)
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            seen.has_graphs = has_graphs;
            g_autofree char *text = g_strdup_printf("{timing: graph, steps: [" SILENT ", %s]}", cases[i][0]);
            g_auto(RecordedRun) trial = try_text(text);
            if (has_graphs && cases[i][1])
                assert_contains(trial.error->message, cases[i][1]);
            else
                g_assert_no_error(trial.error);
        }
}

/* The buffers of the pass's first launches, as "out=a,b", with a letter for each in the order of first use. */
static char *name_buffers(int launches)
{
    static const int arguments[] = {RL_WORKLOAD_OUT, RL_WORKLOAD_A, RL_WORKLOAD_B};
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    GString *text = g_string_new(NULL);
    for (int i = 0; i < 3 * launches; i++) {
        RlBuffer *buffer = seen.pass[i / 3].arguments[arguments[i % 3]].buffer;
        guint letter = known->len;
        if (!g_ptr_array_find(known, buffer, &letter))
            g_ptr_array_add(known, buffer);
        g_string_append_printf(text, "%c%c", 'A' + letter, "=, "[i % 3]);
    }
    return g_strchomp(g_string_free(text, FALSE));
}

#define TRIAD(keys) "triad: {elements: 1000, " keys "}"

static void test_shared_buffers(void)
{
    static const struct {
        const char *steps;
        int launches;
        const char *buffers;
    } cases[] = {
        {TRIAD("") ", " TRIAD(""), 2, "A=B,C D=A,E"},
        {TRIAD("in: [x, y], out: z") ", " TRIAD("in: [y, z], out: x"), 2, "A=B,C B=C,A"},
        {TRIAD("in: [x, y], out: z") ", " TRIAD("in: [z, z], out: w"), 2, "A=B,C D=A,E"},
        {TRIAD("in: [x, y], out: x, count: 2"), 2, "A=B,C A=B,C"},
        {"group: {count: 2, steps: [" TRIAD("in: [x, w], out: y") "]}", 2, "A=B,C A=B,C"},
        {"group: {count: 3, own: [w], steps: [" TRIAD("in: [x, w], out: y") "]}", 3, "A=B,C A=B,D A=B,E"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("steps: [%s]", cases[i].steps);
        g_auto(RecordedRun) trial = try_text(text);
        g_autofree char *buffers = name_buffers(cases[i].launches);
        g_assert_cmpstr(buffers, ==, cases[i].buffers);
    }
}

static void test_allocations(void)
{
    g_auto(RecordedRun) trial =
        try_text("steps: [alloc: {bytes: 100}, alloc: {bytes: 200}, free: {bytes: 100}, free: {bytes: 300}]");
    g_assert_no_error(trial.error);
    g_assert_cmpint(seen.buffers, ==, 0);
    g_assert_cmpint(seen.allocations / 3, >, 7);
    g_assert_cmpint(seen.allocations % 3, ==, 0);
}

static void test_managed_memory(void)
{
    static const char *const cases[][2] = {
        {"steps: [upload: {bytes: 4096, host: managed}, download: {bytes: 100, host: managed}]", NULL},
        {"steps: [upload: {bytes: 30 MiB, host: managed, count: 3}]", "too little memory"},
        {"steps: [alloc: {bytes: 30 MiB, host: managed, count: 3}]", "too little memory"},
        {"{timing: device, steps: [upload: {bytes: 4096, host: managed}]}", "use `timing: wall`"},
    };
    seen.has_managed = true;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(RecordedRun) trial = try_text(cases[i][0]);
        if (cases[i][1]) {
            assert_contains(trial.error->message, cases[i][1]);
            g_assert_cmpint(seen.allocations, ==, 0);
        } else {
            g_assert_no_error(trial.error);
            g_assert_cmpint(seen.allocations / 2, >, 7); /* new arrays in each pass */
        }
    }
    seen.has_managed = false;
    g_auto(RecordedRun) lacking = try_text(cases[0][0]);
    assert_contains(lacking.error->message, "only a CUDA device");
}

static void test_launch_shapes(void)
{
    static const struct {
        const char *keys;
        uint32_t blocks, block, items;
    } cases[] = {
        {"", 391, 256, 100000},
        {"implementation: library", 98, 256, 25000},
        {"threads: 1", 1, 1, 100000},
        {"threads: 1024, block: 64, per-thread: 2", 16, 64, 2048},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("steps: [triad: {elements: 100000, %s}]", cases[i].keys);
        g_auto(RecordedRun) trial = try_text(text);
        g_assert_cmpuint(seen.launch.grid[0], ==, cases[i].blocks);
        g_assert_cmpuint(seen.launch.block[0], ==, cases[i].block);
        g_assert_cmpuint(seen.launch.arguments[3].u64, ==, cases[i].items);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"triad: {elements: 1e15}", "too little memory: the arrays take"},
        {"alloc: {bytes: 1 MiB, count: 65}", "too little memory: the arrays take"},
        {"pixel-add: {elements: 1e7}", "the driver gives one at most 32 MiB"},
        {"copy: {elements: 9, block: 2048}", "at most 1024 threads"},
        {"copy: {elements: 9, count: 1e9}", "use `repeat`"},
        {"kernel: {flops: 1e20, threads: 1}", "2^31 steps"},
        {"copy: {elements: 9}, kernel: {name: mine, flops: 9, registers: 99}", "step 2 (mine): it states registers"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("steps: [%s]", cases[i][0]);
        g_auto(RecordedRun) trial = try_text(text);
        g_assert_error(trial.error, RL_ERROR, RL_ERROR_UNSUPPORTED);
        assert_contains(trial.error->message, cases[i][1]);
    }
}

static void assert_wrong(const char *step, const char *more)
{
    g_autofree char *text = g_strdup_printf("steps: [%s%s}]", step, more);
    g_auto(RecordedRun) trial = try_text(text);
    g_assert_error(trial.error, RL_ERROR, RL_ERROR_FAILED);
    assert_contains(trial.error->message, "gave a wrong result");
}

static void test_wrong_results(void)
{
    for (size_t step = 0; own_steps[step]; step++)
        for (size_t variant = 0; variant < VARIANTS; variant++) {
            g_autofree char *more = variant_keys(variant);
            if (!seen.architecture || g_test_thorough() || is_in_short_list(step, variant))
                assert_wrong(own_steps[step], more);
        }
    for (const char *const *step = shaped_steps; *step; step++)
        assert_wrong(*step, "");
    for (const char *const *step = row_steps; *step; step++)
        assert_wrong(*step, "");
}

/* A kernel that does not compile fails with another message. */
static void test_cuda_compiles(void)
{
#ifdef HAS_CUDA
    g_autoptr(GArray) architectures = rl_cuda_architectures();
    for (guint i = 0; i < 2; i++) {
        seen.architecture = g_array_index(architectures, int, i ? architectures->len - 1 : 0);
        test_wrong_results();
    }
    seen.architecture = 0;
#else
    g_test_skip("no CUDA toolkit");
#endif
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/run/order", test_order);
    g_test_add_func("/run/totals", test_totals);
    g_test_add_func("/run/graph", test_graph);
    g_test_add_func("/run/graph-refusals", test_graph_refusals);
    g_test_add_func("/run/shared-buffers", test_shared_buffers);
    g_test_add_func("/run/allocations", test_allocations);
    g_test_add_func("/run/launch-shapes", test_launch_shapes);
    g_test_add_func("/run/refusals", test_refusals);
    g_test_add_func("/run/wrong-results", test_wrong_results);
    g_test_add_func("/run/cuda-compiles", test_cuda_compiles);
    g_test_add_func("/run/managed-memory", test_managed_memory);
    return g_test_run();
}
