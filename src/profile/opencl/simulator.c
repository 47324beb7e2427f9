#include "profile/opencl/simulator.h"

#include "os/allowance.h"
#include "profile/event.h"
#include "profile/opencl/capture.h"

#include <math.h>
#include <signal.h>
#include <sys/wait.h>

enum {
    MOST_WORKERS = 8,
    WORKER_BYTES = 1 << 30,
    MEMORY_SHARE = 8, /* the store's buffers take at most this fraction of the memory that is free */
    /* No replay starts after these: of a variant that hardly matters, and of any. */
    SECONDS_FOR_MINOR = 5,
    SECONDS_FOR_ALL = 60,
};

static const double minor_share = 0.01;

typedef struct {
    RlOpenclVariant *variant;
    double weight; /* in seconds of the program's kernels */
    bool is_minor;
    char *why_unknown;
} Job;

typedef struct {
    const RlSimulator *simulator;
    GStrv environment;
    gint64 start;
    gint is_interrupted;
    GAsyncQueue *done; /* Job */
} Batch;

static RlMemoryFile new_store(void)
{
    const size_t free_bytes = rl_os_allowed_memory("/"), mebibyte = 1 << 20;
    const size_t data =
        free_bytes ? MIN(free_bytes / MEMORY_SHARE, RL_STORE_MOST_DATA_BYTES) : RL_STORE_MOST_DATA_BYTES;
    return rl_os_memory_file_new(RL_STORE_NAME, RL_STORE_DESCRIPTION_BYTES + data / mebibyte * mebibyte);
}

RlSimulator *rl_simulator_new(const RlContext *context, GError **error)
{
    RlSimulator *simulator = g_new(RlSimulator, 1);
    *simulator = (RlSimulator){
        .oclgrind = g_find_program_in_path("oclgrind"),
        .replayer = rl_path_module(&context->paths, "src/profile/opencl/opencl-replay"),
        .plugin = rl_path_module(&context->paths, "src/profile/opencl/opencl-plugin.so"),
        .store = new_store(),
    };
    if (!g_file_test(simulator->plugin, G_FILE_TEST_EXISTS))
        rl_fail(
            error, RL_ERROR_UNSUPPORTED,
            "this roofline was built without Oclgrind; install oclgrind, liboclgrind-dev and g++, and build it again");
    else if (!simulator->oclgrind)
        rl_fail(error, RL_ERROR_UNSUPPORTED,
                "`oclgrind` is not on the PATH; install it (on Debian and Ubuntu: apt install oclgrind)");
    else if (simulator->store.descriptor < 0)
        rl_fail(error, RL_ERROR_FAILED, "the system refuses a file in memory; raise `ulimit -f`");
    else
        return simulator;
    rl_simulator_free(simulator);
    return NULL;
}

void rl_simulator_free(RlSimulator *simulator)
{
    rl_os_memory_file_close(&simulator->store);
    g_free(simulator->oclgrind);
    g_free(simulator->replayer);
    g_free(simulator->plugin);
    g_free(simulator);
}

/* The user's settings could make Oclgrind write files, or wait for commands. */
static GStrv plain_environment(void)
{
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "OCLGRIND_") && !g_str_equal(*name, "OCLGRIND_PCH_DIR"))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

static char *explain_death(Batch *batch, int status)
{
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP) {
        g_atomic_int_set(&batch->is_interrupted, true);
        return g_strdup("counting was interrupted");
    }
    if (signal == SIGXCPU || signal == SIGALRM)
        return g_strdup_printf("it takes over %d s to simulate", RL_REPLAY_CPU_SECONDS);
    return g_strdup(signal ? "Oclgrind crashes on it" : "Oclgrind does not start, or is not the one of this build");
}

/* Returns why the variant stays unknown, or NULL. */
static char *replay(Batch *batch, RlOpenclVariant *variant)
{
    const RlSimulator *simulator = batch->simulator;
    g_autofree char *offset = g_strdup_printf("%" G_GUINT64_FORMAT, variant->capture);
    /* Its device's limits are lifted, since the launch has run on a real one. */
    const char *words[] = {
        simulator->oclgrind, "--plugins",         simulator->plugin,     "--max-errors", "0",
        "--max-wgsize",      "1048576",           "--local-mem-size",    "1073741824",   "--constant-mem-size",
        "1073741824",        simulator->replayer, simulator->store.path, offset,         NULL};
    g_autofree char *line = NULL;
    g_autoptr(GError) failure = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)words, batch->environment, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &line, NULL,
                      &status, &failure))
        return g_strdup(failure->message);
    RlEvent event;
    if (rl_event_read(g_strchomp(line), "unknown", 0, &event))
        return g_utf8_make_valid(event.text, -1);
    if (!rl_event_read(line, "counts", RL_REPLAYED_COUNT, &event))
        return explain_death(batch, status);
    memcpy(variant->replayed, event.numbers, sizeof variant->replayed);
    variant->is_counted = true;
    return NULL;
}

static void run_job(void *data, void *batch_data)
{
    Job *job = data;
    Batch *batch = batch_data;
    const gint64 seconds = (g_get_monotonic_time() - batch->start) / G_USEC_PER_SEC;
    if (g_atomic_int_get(&batch->is_interrupted))
        job->why_unknown = g_strdup("counting was interrupted");
    else if (seconds >= (job->is_minor ? SECONDS_FOR_MINOR : SECONDS_FOR_ALL))
        job->why_unknown = g_strdup_printf("the %d s for counting went to longer kernels", SECONDS_FOR_ALL);
    else
        job->why_unknown = replay(batch, job->variant);
    g_async_queue_push(batch->done, job);
}

static int heaviest_first(const void *left, const void *right)
{
    const Job *a = left, *b = right;
    return a->is_minor != b->is_minor ? a->is_minor - b->is_minor : (a->weight < b->weight) - (a->weight > b->weight);
}

/* A variant weighs its own time, and a falling part of its kernel's, whose other launches are estimated from it.
 * A kernel's first two always matter: they show whether its arguments change its work. */
static GArray *list_jobs(const RlOpenclProgram *program)
{
    GArray *jobs = g_array_new(false, false, sizeof(Job));
    double all_seconds = 0;
    g_autoptr(GList) variants = g_hash_table_get_values(program->variants);
    for (const GList *link = variants; link; link = link->next) {
        RlOpenclVariant *variant = link->data;
        g_array_append_vals(jobs, &(Job){variant, variant->seconds, false, NULL}, 1);
        all_seconds += variant->seconds;
    }
    g_array_sort(jobs, heaviest_first);
    g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        const int rank = GPOINTER_TO_INT(g_hash_table_lookup(ranks, job->variant->kernel)) + 1;
        g_hash_table_insert(ranks, job->variant->kernel, GINT_TO_POINTER(rank));
        job->weight += job->variant->kernel->seconds / pow(rank, 3);
        job->is_minor = rank > 2 && job->weight < minor_share * all_seconds;
    }
    g_array_sort(jobs, heaviest_first);
    return jobs;
}

static int count_workers(void)
{
    const size_t by_memory = rl_os_allowed_memory("/") / WORKER_BYTES;
    return (int)CLAMP(MIN(g_get_num_processors(), by_memory), 1, MOST_WORKERS);
}

void rl_simulator_count(const RlSimulator *simulator, const RlContext *context, RlOpenclProgram *program)
{
    static const char subject[] = "OpenCL";
    g_autoptr(GArray) jobs = list_jobs(program);
    if (jobs->len == 0)
        return;
    g_auto(GStrv) environment = plain_environment();
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Batch batch = {simulator, environment, g_get_monotonic_time(), false, done};
    GThreadPool *pool = g_thread_pool_new(run_job, &batch, count_workers(), false, NULL);
    for (guint i = 0; i < jobs->len; i++)
        g_thread_pool_push(pool, &g_array_index(jobs, Job, i), NULL);
    for (guint i = 0; i < jobs->len; i++) {
        rl_context_progress(context, subject, "counting flops and bytes", (int)i, (int)jobs->len);
        Job *job = g_async_queue_pop(done);
        RlOpenclKernel *kernel = job->variant->kernel;
        kernel->is_counted |= job->variant->is_counted;
        if (!kernel->why_unknown)
            kernel->why_unknown = g_steal_pointer(&job->why_unknown);
        g_free(job->why_unknown);
    }
    g_thread_pool_free(pool, false, true);
    rl_context_progress(context, subject, NULL, 0, 0);
}
