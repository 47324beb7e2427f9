#include "profile/cpu/workers.h"

#include <math.h>

/* A thread's end may be known only from the arrival of its last event. */
static const double most_delay = 0.25;

static int by_start(const void *left, const void *right)
{
    const RlCpuThread *a = *(RlCpuThread *const *)left, *b = *(RlCpuThread *const *)right;
    return (a->start > b->start) - (a->start < b->start);
}

static bool follows(const RlCpuThread *thread, const GPtrArray *worker)
{
    const RlCpuThread *last = worker->pdata[worker->len - 1];
    const double shorter = fmin(last->end - last->start, thread->end - thread->start);
    return last->end - thread->start <= fmin(most_delay, shorter / 2);
}

GPtrArray *rl_cpu_workers(const RlCpuProgram *program)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 0; i < program->threads->len; i++) {
        RlCpuThread *thread = program->threads->pdata[i];
        if (rl_cpu_process_counts(thread->process) && g_hash_table_size(thread->times) > 0)
            g_ptr_array_add(threads, thread);
    }
    g_ptr_array_sort(threads, by_start);
    GPtrArray *workers = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < threads->len; i++) {
        guint worker = 0;
        while (worker < workers->len && !follows(threads->pdata[i], workers->pdata[worker]))
            worker++;
        if (worker == workers->len)
            g_ptr_array_add(workers, g_ptr_array_new());
        g_ptr_array_add(workers->pdata[worker], threads->pdata[i]);
    }
    return workers;
}
