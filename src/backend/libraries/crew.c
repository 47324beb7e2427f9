#include "backend/libraries/crew.h"

struct RlCrew {
    GThreadPool *pool;
    GAsyncQueue *finished;
    int size;
    /* The call in progress. */
    RlCrewFunction *function;
    const void *context;
    size_t items;
    int workers;
};

static void do_part(const RlCrew *crew, int worker)
{
    size_t end = crew->items * (worker + 1) / crew->workers;
    for (size_t item = crew->items * worker / crew->workers; item < end; item++)
        crew->function(crew->context, worker, item);
}

static void help(void *worker, void *context)
{
    RlCrew *crew = context;
    do_part(crew, GPOINTER_TO_INT(worker));
    g_async_queue_push(crew->finished, crew);
}

RlCrew *rl_crew_new(int threads, GError **error)
{
    RlCrew *crew = g_new(RlCrew, 1);
    *crew = (RlCrew){.finished = g_async_queue_new(), .size = threads};
    GError *failure = NULL;
    crew->pool = g_thread_pool_new(help, crew, MAX(1, threads - 1), TRUE, &failure);
    if (!failure)
        return crew;
    g_propagate_error(error, failure);
    rl_crew_free(crew);
    return NULL;
}

void rl_crew_free(RlCrew *crew)
{
    if (crew->pool)
        g_thread_pool_free(crew->pool, FALSE, TRUE);
    g_async_queue_unref(crew->finished);
    g_free(crew);
}

int rl_crew_size(const RlCrew *crew)
{
    return crew->size;
}

void rl_crew_run(RlCrew *crew, int workers, size_t items, RlCrewFunction *function, const void *context)
{
    crew->function = function;
    crew->context = context;
    crew->items = items;
    crew->workers = (int)MIN((size_t)MIN(workers, crew->size), items);
    for (int worker = 1; worker < crew->workers; worker++)
        g_thread_pool_push(crew->pool, GINT_TO_POINTER(worker), NULL);
    do_part(crew, 0);
    for (int worker = 1; worker < crew->workers; worker++)
        g_async_queue_pop(crew->finished);
}
