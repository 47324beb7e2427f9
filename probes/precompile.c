#include "probes/precompile.h"

/* Each compiler takes some hundred megabytes. */
enum {
    MOST_THREADS = 16
};

bool rl_foresee(RlBench *bench, const RlProbeTask *task)
{
    if (!bench->foreseen)
        return false;
    RlKernelSpec spec = rl_task_spec(task);
    g_array_append_val(bench->foreseen, spec);
    return true;
}

static void compile(void *spec, void *backend)
{
    rl_backend_compile(backend, spec, NULL);
}

void rl_precompile(RlBench *bench)
{
    g_autoptr(GArray) specs = g_steal_pointer(&bench->foreseen);
    GThreadPool *pool =
        g_thread_pool_new(compile, bench->backend, (int)MIN(g_get_num_processors(), MOST_THREADS), TRUE, NULL);
    /* The last are the matrix kernels, which take longest. */
    for (guint i = specs->len; i-- > 0;)
        g_thread_pool_push(pool, &g_array_index(specs, RlKernelSpec, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}
