/* Matmuls on the CPU. */
#include "backend/libraries/library.h"

#include <cblas.h>

/* After a call, OpenBLAS's threads spin for 2^26 cycles, on cores that whatever is timed next needs. */
enum {
    SPIN_MICROSECONDS = 35000
};

typedef struct {
    bool spinning;
} Shared;

static void *open_library(const RlBackendInfo *info, G_GNUC_UNUSED GError **error)
{
    openblas_set_num_threads(info->units);
    return g_new0(Shared, 1);
}

/* The two precisions' routines differ in their name alone. */
#define ROUTINE(name, ...) (wide ? cblas_d##name(__VA_ARGS__) : cblas_s##name(__VA_ARGS__))

static bool execute(void *context, G_GNUC_UNUSED void *queue, G_GNUC_UNUSED GError **error)
{
    const RlPlan *plan = context;
    const RlTask *task = &plan->task;
    bool wide = task->type == RL_TYPE_FP64;
    size_t size = wide ? sizeof(double) : sizeof(float);
    int m = (int)task->m, n = (int)task->n, k = (int)task->k;
    for (size_t i = 0; i < task->batch; i++) {
        const void *a = (char *)task->a + i * size * m * k, *b = (char *)task->b + i * size * k * n;
        void *out = (char *)task->out + i * size * m * n;
        if (n == 1)
            ROUTINE(gemv, CblasRowMajor, CblasNoTrans, m, k, 1, a, k, b, 1, 0, out, 1);
        else if (m == 1)
            ROUTINE(gemv, CblasRowMajor, CblasTrans, k, n, 1, b, n, a, 1, 0, out, 1);
        else
            ROUTINE(gemm, CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, out, n);
    }
    ((Shared *)plan->shared)->spinning = true;
    return true;
}

static void release(void *context)
{
    Shared *shared = ((RlPlan *)context)->shared;
    if (shared->spinning)
        g_usleep(SPIN_MICROSECONDS);
    shared->spinning = false;
}

const RlLibraryClass rl_library_class = {
    .types = 1U << RL_TYPE_FP64 | 1U << RL_TYPE_FP32,
    .open = open_library,
    .close = g_free,
    .plan_size = sizeof(RlPlan),
    .execute = execute,
    .release = release,
};
