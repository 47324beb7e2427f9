/* Matmuls on the CPU. */
#include "backend/libraries/crew.h"
#include "backend/libraries/library.h"

#include <cblas.h>

#define FLOPS_WORTH_A_THREAD 4e6 /* several times what waking it costs */

enum {
    PRODUCTS_A_THREAD = 4, /* from which a batch shares out evenly enough */
    /* After a call, OpenBLAS's threads spin for 2^26 cycles, on cores that whatever is timed next needs. */
    SPIN_MICROSECONDS = 35000,
};

typedef struct {
    RlCrew *crew;
    bool is_spinning;
} Shared;

static void *open_library(const RlBackendInfo *info, GError **error)
{
    g_autofree Shared *shared = g_new0(Shared, 1);
    shared->crew = rl_crew_new(info->units, error);
    return shared->crew ? g_steal_pointer(&shared) : NULL;
}

static void close_library(void *shared)
{
    rl_crew_free(((Shared *)shared)->crew);
    g_free(shared);
}

/* The two precisions' routines differ in their name alone. */
#define ROUTINE(name, ...) (wide ? cblas_d##name(__VA_ARGS__) : cblas_s##name(__VA_ARGS__))

static void multiply(const void *context, G_GNUC_UNUSED int worker, size_t index)
{
    const RlTask *task = context;
    bool wide = task->type == RL_TYPE_FP64;
    size_t offset = index * (wide ? sizeof(double) : sizeof(float));
    int m = (int)task->m, n = (int)task->n, k = (int)task->k;
    const void *a = (char *)task->a + offset * m * k, *b = (char *)task->b + offset * k * n;
    void *out = (char *)task->out + offset * m * n;
    if (n == 1)
        ROUTINE(gemv, CblasRowMajor, CblasNoTrans, m, k, 1, a, k, b, 1, 0, out, 1);
    else if (m == 1)
        ROUTINE(gemv, CblasRowMajor, CblasTrans, k, n, 1, b, n, a, 1, 0, out, 1);
    else
        ROUTINE(gemm, CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, out, n);
}

/* A long batch is threaded over its products; otherwise OpenBLAS threads each product. */
static bool execute(void *context, G_GNUC_UNUSED void *queue, G_GNUC_UNUSED GError **error)
{
    const RlPlan *plan = context;
    const RlTask *task = &plan->task;
    Shared *shared = plan->shared;
    int threads = rl_crew_size(shared->crew);
    bool is_long = task->batch >= (size_t)PRODUCTS_A_THREAD * threads;
    double worth = 2 * (double)(task->batch * task->m * task->n) * (double)task->k / FLOPS_WORTH_A_THREAD;
    openblas_set_num_threads(is_long ? 1 : threads);
    rl_crew_run(shared->crew, is_long ? (int)CLAMP(worth, 1, threads) : 1, task->batch, multiply, task);
    shared->is_spinning = true;
    return true;
}

static void release(void *context)
{
    Shared *shared = ((RlPlan *)context)->shared;
    if (shared->is_spinning)
        g_usleep(SPIN_MICROSECONDS);
    shared->is_spinning = false;
}

const RlLibraryClass rl_library_class = {
    .types = 1U << RL_TYPE_FP64 | 1U << RL_TYPE_FP32,
    .open = open_library,
    .close = close_library,
    .plan_size = sizeof(RlPlan),
    .execute = execute,
    .release = release,
};
