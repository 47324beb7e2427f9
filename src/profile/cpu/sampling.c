#include "profile/cpu/sampling.h"

#include "profile/cpu/rings.h"

#include <errno.h>
#include <string.h>

/* A counter that had to make way for others for longer than this is not believed. */
static const double least_coverage = 0.25;

/* A counter's samples at one address. They are placed at the end, when the module has told where its copies lie. */
typedef struct {
    RlCpuProcess *process;
    uint64_t address;
    int counter;
    double events;
} Hits;

struct RlCpuSampling {
    RlCpuProgram *program;
    RlRings *rings;
    GArray *counters;
    GHashTable *processes; /* by pid: the latest */
    GHashTable *hits;
    gint64 polled; /* when */
};

static guint hash_hits(const void *hits)
{
    return g_int64_hash(&((const Hits *)hits)->address);
}

static gboolean equal_hits(const void *left, const void *right)
{
    const Hits *a = left, *b = right;
    return a->process == b->process && a->address == b->address && a->counter == b->counter;
}

RlCpuSampling *rl_cpu_sampling_start(RlCpuProgram *program, const GArray *cpus, const GArray *counters, GError **error)
{
    RlRings *rings = rl_rings_open(cpus, counters);
    if (!rings) {
        rl_fail(error, RL_ERROR_UNSUPPORTED, "%s", g_strerror(errno));
        return NULL;
    }
    RlCpuSampling *sampling = g_new(RlCpuSampling, 1);
    *sampling = (RlCpuSampling){.program = program,
                                .rings = rings,
                                .counters = g_array_copy((GArray *)counters),
                                .processes = g_hash_table_new(NULL, NULL),
                                .hits = g_hash_table_new_full(hash_hits, equal_hits, g_free, NULL)};
    return sampling;
}

bool rl_cpu_sampling_has_counters(const RlCpuSampling *sampling)
{
    return rl_rings_have_counters(sampling->rings);
}

static RlCpuProcess *start_process(RlCpuSampling *sampling, uint32_t pid, const RlCpuProcess *parent)
{
    RlCpuProcess *process = rl_cpu_process_new(sampling->program, true);
    process->pid = (int)pid;
    if (parent) {
        process->has_module = parent->has_module;
        g_array_append_vals(process->mappings, parent->mappings->data, parent->mappings->len);
    }
    g_hash_table_insert(sampling->processes, GUINT_TO_POINTER(pid), process);
    return process;
}

static void add_mapping(RlCpuProcess *process, const RlPerfRecord *record)
{
    const char *name = strrchr(record->path, '/');
    const bool is_anonymous = g_str_has_prefix(record->path, "//anon");
    process->has_module |= name && strncmp(name + 1, RL_CPU_MODULE, strcspn(RL_CPU_MODULE, "$")) == 0;
    rl_cpu_process_map(process, record->address, record->address + record->size, record->offset,
                       is_anonymous ? "" : record->path);
}

static void add_time(RlCpuProcess *process, const RlPerfRecord *record)
{
    if (!rl_cpu_process_counts(process))
        return;
    RlCpuThread *thread = rl_cpu_process_thread(process, record->tid);
    const double seconds = (double)record->period * 1e-9;
    thread->end = (double)record->time * 1e-9;
    if (thread->start == 0)
        thread->start = thread->end - seconds;
    rl_cpu_thread_add_time(thread, record->address, seconds, RL_CPU_NOT_COUNTING);
}

static void add_hit(RlCpuSampling *sampling, RlCpuProcess *process, const RlPerfRecord *record)
{
    const Hits wanted = {process, record->address, record->counter, 0};
    Hits *hits = g_hash_table_lookup(sampling->hits, &wanted);
    if (!hits)
        g_hash_table_add(sampling->hits, hits = g_memdup2(&wanted, sizeof wanted));
    hits->events += (double)record->period;
}

static void drain(RlCpuSampling *sampling)
{
    g_autoptr(GArray) records = rl_rings_drain(sampling->rings);
    for (guint i = 0; i < records->len; i++) {
        const RlPerfRecord *record = &g_array_index(records, RlPerfRecord, i);
        RlCpuProcess *process = g_hash_table_lookup(sampling->processes, GUINT_TO_POINTER(record->pid));
        if (record->type == RL_RECORD_FORK)
            start_process(sampling, record->pid,
                          g_hash_table_lookup(sampling->processes, GUINT_TO_POINTER(record->parent)));
        else if (record->type == RL_RECORD_EXEC || !process)
            process = start_process(sampling, record->pid, NULL);
        if (record->type == RL_RECORD_MAPPING)
            add_mapping(process, record);
        else if (record->type == RL_RECORD_SAMPLE && record->counter == RL_RINGS_CLOCK)
            add_time(process, record);
        else if (record->type == RL_RECORD_SAMPLE)
            add_hit(sampling, process, record);
    }
}

void rl_cpu_sampling_poll(RlCpuSampling *sampling)
{
    const gint64 now = g_get_monotonic_time();
    if (now - sampling->polled < 50 * G_TIME_SPAN_MILLISECOND)
        return;
    sampling->polled = now;
    drain(sampling);
}

static RlCpuSite *find_site(const RlCpuProgram *program, const Hits *hits)
{
    for (guint i = program->processes->len; hits->process->has_module && i-- > 0;) {
        const RlCpuProcess *process = program->processes->pdata[i];
        RlCpuSite *site = process->pid == hits->process->pid ? rl_cpu_process_original(process, hits->address) : NULL;
        if (site)
            return site;
    }
    return rl_cpu_process_site(hits->process, hits->address);
}

/* A level is known if all its counters ran, and it had any event: a hypervisor may offer counters that stay at 0. */
static void add_counters(const RlCpuSampling *sampling)
{
    g_autofree double *coverage = g_new(double, sampling->counters->len + 1);
    bool is_missing[RL_SERVER_COUNT] = {false};
    for (guint i = 0; i < sampling->counters->len; i++) {
        coverage[i] = rl_rings_coverage(sampling->rings, i);
        is_missing[g_array_index(sampling->counters, RlCpuCounter, i).server] |= coverage[i] < least_coverage;
    }
    GHashTableIter each;
    void *key;
    for (g_hash_table_iter_init(&each, sampling->hits); g_hash_table_iter_next(&each, &key, NULL);) {
        const Hits *hits = key;
        const RlServer server = g_array_index(sampling->counters, RlCpuCounter, hits->counter).server;
        if (is_missing[server])
            continue;
        sampling->program->has_counters[server] = true;
        find_site(sampling->program, hits)->fetched[server] += hits->events * RL_CACHE_LINE / coverage[hits->counter];
    }
}

void rl_cpu_sampling_stop(RlCpuSampling *sampling)
{
    drain(sampling);
    add_counters(sampling);
    rl_rings_close(sampling->rings);
    g_array_unref(sampling->counters);
    g_hash_table_unref(sampling->processes);
    g_hash_table_unref(sampling->hits);
    g_free(sampling);
}
