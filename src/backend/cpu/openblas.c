/* Matmuls on the CPU. Each thread calls OpenBLAS for whole products of a long batch, else for a block of each. */
#include "backend/cpu/openblas_threads.h"
#include "backend/library.h"

#include <cblas.h>

enum {
    PRODUCTS_A_THREAD = 8, /* from which a batch shares out evenly enough */
    COLUMN_GRANULE = 16,   /* so that two threads seldom write one cache line */
};

typedef struct {
    RlLibraryPlan base;
    int down, across; /* blocks of a product; 1 and 1 where the threads share out the batch */
} OpenblasPlan;

typedef struct {
    size_t begin, length;
} Part;

static Part part_of(size_t count, size_t granule, int parts, int part)
{
    size_t granules = (count + granule - 1) / granule;
    size_t begin = MIN(count, granules * part / parts * granule),
           end = MIN(count, granules * (part + 1) / parts * granule);
    return (Part){begin, end - begin};
}

/* Square blocks minimise the operand data that OpenBLAS must pack. */
static bool prepare(void *context, G_GNUC_UNUSED void *queue, G_GNUC_UNUSED GError **error)
{
    OpenblasPlan *plan = context;
    const RlLibraryTask *task = &plan->base.task;
    int threads = plan->base.threads;
    plan->down = plan->across = 1;
    if (task->batch % threads == 0 || task->batch >= (size_t)PRODUCTS_A_THREAD * threads)
        return true;
    plan->across = threads;
    for (int down = 2; down <= threads; down++)
        if (threads % down == 0 &&
            task->m / down + task->n / (threads / down) <= task->m / plan->down + task->n / plan->across) {
            plan->down = down;
            plan->across = threads / down;
        }
    return true;
}

/* The two precisions' routines differ in their name alone. */
#define ROUTINE(name, ...) (wide ? cblas_d##name(__VA_ARGS__) : cblas_s##name(__VA_ARGS__))

static void multiply(const RlLibraryTask *task, size_t product, Part rows, Part columns)
{
    bool wide = task->type == RL_TYPE_FP64;
    size_t size = wide ? sizeof(double) : sizeof(float), row = product * task->m + rows.begin;
    const void *a = (char *)task->a + size * row * task->k;
    const void *b = (char *)task->b + size * (product * task->k * task->n + columns.begin);
    void *out = (char *)task->out + size * (row * task->n + columns.begin);
    int m = (int)rows.length, n = (int)columns.length, k = (int)task->k, pitch = (int)task->n;
    if (task->n == 1)
        ROUTINE(gemv, CblasRowMajor, CblasNoTrans, m, k, 1, a, k, b, 1, 0, out, 1);
    else if (task->m == 1)
        ROUTINE(gemv, CblasRowMajor, CblasTrans, k, n, 1, b, pitch, a, 1, 0, out, 1);
    else
        ROUTINE(gemm, CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, pitch, 0, out, pitch);
}

static void execute_part(const void *context, G_GNUC_UNUSED int phase, int thread)
{
    const OpenblasPlan *plan = context;
    const RlLibraryTask *task = &plan->base.task;
    int blocks = plan->down * plan->across, block = thread % blocks;
    Part products = part_of(task->batch, 1, plan->base.threads / blocks, thread / blocks);
    Part rows = part_of(task->m, 1, plan->down, block / plan->across);
    Part columns = part_of(task->n, COLUMN_GRANULE, plan->across, block % plan->across);
    for (size_t i = 0; i < products.length && rows.length && columns.length; i++)
        multiply(task, products.begin + i, rows, columns);
}

RL_MODULE_EXPORT const RlLibraryOps rl_library_ops = {
    .version = RL_LIBRARY_VERSION,
    .types = 1U << RL_TYPE_FP64 | 1U << RL_TYPE_FP32,
    .open = rl_openblas_take,
    .close = rl_openblas_give_back,
    .plan_size = sizeof(OpenblasPlan),
    .prepare = prepare,
    .execute_part = execute_part,
};
