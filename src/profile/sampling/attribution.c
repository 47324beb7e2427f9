#include "profile/sampling/attribution.h"

#include "profile/sampling/aligner.h"
#include "profile/sampling/shares.h"

#include <math.h>
#include <stdatomic.h>

enum {
    DISTINCT_TASKS = 20000, /* past these, a kernel's further shapes are told apart by their durations alone */
    MOST_TASKS = 30000,     /* and past these, all is task 0 */
    REST_FACTOR = 20,       /* updates take one part in so many of the time */
};

/* Launches that do the same work differ by up to this share of their duration, and by these seconds. */
static const double duration_share = 0.1, duration_jitter = 1.5e-6;

/* A block runs on one unit, whose port to L2 moves 64 bytes a cycle. What it loads may push as much out to DRAM. */
static const double most_bandwidth_of_block = 2 * 64 * 3e9;

/* It is hashed and compared as bytes, so it has no padding. */
typedef struct {
    const char *name;
    RlLaunchShape shape;
    uint32_t kind;
} Key;

typedef struct {
    Key key;
    GArray *tasks; /* their indices */
} Kernel;

typedef struct {
    GThread *thread;
    RlReadingList list;
    RlTaskLimits *limits;
    guint count;
    RlSampledWork *found;
    gint64 microseconds; /* that it took */
    _Atomic bool is_done;
} Update;

struct RlAttribution {
    RlReadings *readings;
    RlAligner *aligner;
    GArray *tasks;
    GHashTable *kernels;
    double bandwidth; /* of DRAM, or 0 if unknown */
    Update update;
    gint64 update_due;
    double used_at_update;
};

static guint hash_key(const void *data)
{
    const Key *key = data;
    guint hash = g_direct_hash(key->name) + key->kind;
    for (int i = 0; i < 3; i++)
        hash = (hash * 8191 + key->shape.grid[i]) * 31 + key->shape.block[i];
    return hash + key->shape.shared;
}

static gboolean same_key(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

static void free_kernel(void *kernel)
{
    g_array_unref(((Kernel *)kernel)->tasks);
    g_free(kernel);
}

RlAttribution *rl_attribution_new(void)
{
    RlAttribution *attribution = g_new0(RlAttribution, 1);
    attribution->readings = rl_readings_new();
    attribution->aligner = rl_aligner_new(attribution->readings);
    attribution->tasks = g_array_set_size(g_array_new(false, true, sizeof(RlTask)), 1);
    attribution->kernels = g_hash_table_new_full(hash_key, same_key, free_kernel, NULL);
    return attribution;
}

void rl_attribution_set_bandwidth(RlAttribution *attribution, double bytes_a_second)
{
    attribution->bandwidth = bytes_a_second;
}

static RlTaskLimits limits_of(const RlAttribution *attribution, const RlTask *task)
{
    const double rate = fmin(attribution->bandwidth > 0 ? attribution->bandwidth : INFINITY,
                             task->blocks > 0 ? task->blocks * most_bandwidth_of_block : INFINITY);
    return (RlTaskLimits){task->seconds, rate * fmax(task->seconds, 1e-9)};
}

static void prepare_update(RlAttribution *attribution)
{
    Update *update = &attribution->update;
    update->list = rl_readings_choose(attribution->readings);
    update->count = attribution->tasks->len;
    update->limits = g_new(RlTaskLimits, update->count);
    for (guint i = 0; i < update->count; i++)
        update->limits[i] = limits_of(attribution, &g_array_index(attribution->tasks, RlTask, i));
    update->is_done = false;
    attribution->used_at_update = rl_aligner_summary(attribution->aligner).used;
}

static void *run_update(void *data)
{
    Update *update = data;
    const gint64 start = g_get_monotonic_time();
    update->found = rl_share_out(update->list, update->limits, update->count);
    update->microseconds = g_get_monotonic_time() - start;
    update->is_done = true;
    return NULL;
}

static void take_update(RlAttribution *attribution)
{
    Update *update = &attribution->update;
    if (update->thread)
        g_thread_join(g_steal_pointer(&update->thread));
    for (guint i = 0; update->found && i < update->count; i++)
        g_array_index(attribution->tasks, RlTask, i).work = update->found[i];
    g_clear_pointer(&update->found, g_free);
    g_clear_pointer(&update->limits, g_free);
    rl_reading_list_clear(&update->list);
    attribution->update_due = g_get_monotonic_time() + MAX(G_USEC_PER_SEC, REST_FACTOR * update->microseconds);
}

void rl_attribution_free(RlAttribution *attribution)
{
    take_update(attribution);
    rl_aligner_free(attribution->aligner);
    rl_readings_free(attribution->readings);
    g_array_unref(attribution->tasks);
    g_hash_table_unref(attribution->kernels);
    g_free(attribution);
}

/* 0 if no task of the kernel lasts about that long. */
static uint32_t nearest_task(const RlAttribution *attribution, const Kernel *kernel, double seconds)
{
    uint32_t nearest = 0;
    double least = duration_share * seconds + duration_jitter;
    for (guint i = 0; kernel && i < kernel->tasks->len; i++) {
        const uint32_t index = g_array_index(kernel->tasks, uint32_t, i);
        const double distance = fabs(g_array_index(attribution->tasks, RlTask, index).seconds - seconds);
        nearest = distance < least ? index : nearest;
        least = fmin(distance, least);
    }
    return nearest;
}

static uint32_t find_task(RlAttribution *attribution, Key key, double seconds)
{
    Kernel *kernel = g_hash_table_lookup(attribution->kernels, &key);
    uint32_t index = nearest_task(attribution, kernel, seconds);
    if (!index && attribution->tasks->len >= DISTINCT_TASKS) {
        key.shape = (RlLaunchShape){0};
        kernel = g_hash_table_lookup(attribution->kernels, &key);
        index = nearest_task(attribution, kernel, seconds);
    }
    if (index || attribution->tasks->len >= MOST_TASKS)
        return index;
    if (!kernel) {
        kernel = g_new(Kernel, 1);
        *kernel = (Kernel){key, g_array_new(false, false, sizeof(uint32_t))};
        g_hash_table_add(attribution->kernels, kernel);
    }
    index = attribution->tasks->len;
    g_array_append_val(kernel->tasks, index);
    const uint32_t *grid = key.shape.grid, *block = key.shape.block;
    const RlTask task = {
        .name = key.name, .block = block[0] * block[1] * block[2], .blocks = (double)grid[0] * grid[1] * grid[2]};
    g_array_append_val(attribution->tasks, task);
    return index;
}

uint32_t rl_attribution_add_activity(RlAttribution *attribution, const RlActivity *activity)
{
    if (activity->start == 0 || activity->end <= activity->start)
        return 0;
    const double seconds = (double)(activity->end - activity->start) * 1e-9;
    const uint32_t index = find_task(attribution, (Key){activity->name, activity->shape, activity->kind}, seconds);
    RlTask *task = &g_array_index(attribution->tasks, RlTask, index);
    task->seconds += (seconds - task->seconds) / ++task->count;
    const bool is_copy = activity->kind != RL_ACTIVITY_KERNEL && activity->kind != RL_ACTIVITY_FILL;
    rl_aligner_add_span(attribution->aligner, (RlSpan){activity->start, activity->end, index, is_copy});
    return index;
}

void rl_attribution_add_sample(RlAttribution *attribution, const RlSample *sample)
{
    rl_aligner_add_sample(attribution->aligner, sample);
}

bool rl_attribution_update(RlAttribution *attribution)
{
    Update *update = &attribution->update;
    if (update->thread && update->is_done) {
        take_update(attribution);
        return true;
    }
    if (update->thread || g_get_monotonic_time() < attribution->update_due ||
        rl_aligner_summary(attribution->aligner).used == attribution->used_at_update)
        return false;
    prepare_update(attribution);
    update->thread = g_thread_try_new("update", run_update, update, NULL);
    if (!update->thread)
        take_update(attribution);
    return false;
}

void rl_attribution_finish(RlAttribution *attribution)
{
    rl_aligner_finish(attribution->aligner);
    take_update(attribution);
    prepare_update(attribution);
    run_update(&attribution->update);
    take_update(attribution);
}

const GArray *rl_attribution_tasks(const RlAttribution *attribution)
{
    return attribution->tasks;
}

RlSamplingSummary rl_attribution_summary(const RlAttribution *attribution)
{
    return rl_aligner_summary(attribution->aligner);
}
