#include "profile/cpu/brief_threads.h"

/* A few of the module's ticks. */
static const double longest_brief_seconds = 0.02;

typedef struct {
    RlCpuSite *site;
    double until; /* the seconds of this sighting and of all before it */
} Sighting;

static bool is_brief(const RlCpuThread *thread)
{
    return thread->has_ended && thread->seconds[RL_CPU_COUNTED] > 0 &&
           rl_cpu_thread_seconds(thread) < longest_brief_seconds;
}

/* A sample gives one time, and the thread's end another. */
static bool is_unsampled(const RlCpuThread *thread)
{
    return is_brief(thread) && thread->time_count == 1;
}

static GArray *list_sightings(const RlCpuProgram *program)
{
    GArray *sightings = g_array_new(false, false, sizeof(Sighting));
    double seconds = 0;
    for (guint i = 0; i < program->threads->len; i++) {
        const RlCpuThread *thread = program->threads->pdata[i];
        GHashTableIter each;
        void *site, *time;
        g_hash_table_iter_init(&each, thread->times);
        while (is_brief(thread) && !is_unsampled(thread) && g_hash_table_iter_next(&each, &site, &time))
            g_array_append_val(sightings, ((Sighting){site, seconds += rl_cpu_time_in_all(time)}));
    }
    return sightings;
}

/* Each goes whole to one site, and the sites get shares in proportion to their sightings. */
void rl_cpu_place_brief_threads(const RlCpuProgram *program)
{
    g_autoptr(GArray) sightings = list_sightings(program);
    double unplaced = 0, placed = 0;
    for (guint i = 0; i < program->threads->len; i++) {
        const RlCpuThread *thread = program->threads->pdata[i];
        unplaced += is_unsampled(thread) ? thread->seconds[RL_CPU_COUNTED] : 0;
    }
    for (guint i = 0, next = 0; sightings->len > 0 && i < program->threads->len; i++) {
        const RlCpuThread *thread = program->threads->pdata[i];
        if (!is_unsampled(thread))
            continue;
        const Sighting *all = &g_array_index(sightings, Sighting, 0);
        const RlCpuTime time = {.counted = thread->seconds[RL_CPU_COUNTED]};
        while (next + 1 < sightings->len &&
               all[next].until < (placed + time.counted / 2) / unplaced * all[sightings->len - 1].until)
            next++;
        placed += time.counted;
        g_hash_table_remove_all(thread->times);
        g_hash_table_insert(thread->times, all[next].site, g_memdup2(&time, sizeof time));
    }
}
