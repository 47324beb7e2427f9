#include "profile/sampling/readings.h"

#include <math.h>

enum {
    QUOTA = 600, /* samples of a task. More would gain little over the errors that do not average out */
    MOST_BYTES = 12 << 20,
};

typedef struct {
    double samples; /* kept or not */
    guint place;    /* one more than its overlap's index, while a sample is being added; else 0 */
} Sightings;

struct RlReadings {
    RlReadingList kept;
    GArray *tasks; /* Sightings */
    double quota;
    GRand *random;
};

static RlReadingList new_list(void)
{
    return (RlReadingList){g_array_new(false, false, sizeof(RlReading)), g_array_new(false, false, sizeof(RlOverlap))};
}

void rl_reading_list_clear(RlReadingList *list)
{
    g_clear_pointer(&list->readings, g_array_unref);
    g_clear_pointer(&list->overlaps, g_array_unref);
}

RlReadings *rl_readings_new(void)
{
    RlReadings *readings = g_new(RlReadings, 1);
    *readings = (RlReadings){new_list(), g_array_new(false, true, sizeof(Sightings)), QUOTA, g_rand_new_with_seed(1)};
    return readings;
}

void rl_readings_free(RlReadings *readings)
{
    rl_reading_list_clear(&readings->kept);
    g_array_unref(readings->tasks);
    g_rand_free(readings->random);
    g_free(readings);
}

/* That of its rarest task. It only falls as the run goes on. */
static double chance_to_keep(const RlReadings *readings, const RlReading *reading, const RlOverlap *overlaps)
{
    double fewest = INFINITY;
    for (guint i = 0; i < reading->count; i++)
        fewest = fmin(fewest, g_array_index(readings->tasks, Sightings, overlaps[i].task).samples);
    return fmin(readings->quota / fewest, 1);
}

RlReadingList rl_readings_choose(const RlReadings *readings)
{
    const RlReadingList chosen = new_list();
    const RlOverlap *overlaps = (const RlOverlap *)readings->kept.overlaps->data;
    for (guint i = 0; i < readings->kept.readings->len; i++) {
        RlReading reading = g_array_index(readings->kept.readings, RlReading, i);
        const double chance = chance_to_keep(readings, &reading, overlaps);
        if (reading.lot < chance) {
            reading.weight = (float)(1 / chance);
            g_array_append_val(chosen.readings, reading);
            g_array_append_vals(chosen.overlaps, overlaps, reading.count);
        }
        overlaps += reading.count;
    }
    return chosen;
}

static size_t bytes_of(RlReadingList list)
{
    return list.readings->len * sizeof(RlReading) + list.overlaps->len * sizeof(RlOverlap);
}

static void thin_out(RlReadings *readings)
{
    for (;; readings->quota /= 2) {
        const RlReadingList chosen = rl_readings_choose(readings);
        rl_reading_list_clear(&readings->kept);
        readings->kept = chosen;
        if (bytes_of(chosen) < (size_t)MOST_BYTES / 4 * 3)
            return;
    }
}

/* Appends one overlap for each task, and says how many. */
static guint append_by_task(RlReadings *readings, const RlOverlap *overlaps, guint count)
{
    GArray *kept = readings->kept.overlaps;
    const guint first = kept->len;
    for (const RlOverlap *overlap = overlaps; overlap < overlaps + count; overlap++) {
        if (overlap->task >= readings->tasks->len)
            g_array_set_size(readings->tasks, overlap->task + 1);
        Sightings *task = &g_array_index(readings->tasks, Sightings, overlap->task);
        if (task->place)
            g_array_index(kept, RlOverlap, task->place - 1).launches += overlap->launches;
        else
            task->place = g_array_append_vals(kept, overlap, 1)->len;
    }
    for (guint i = first; i < kept->len; i++) {
        Sightings *task = &g_array_index(readings->tasks, Sightings, g_array_index(kept, RlOverlap, i).task);
        *task = (Sightings){.samples = task->samples + 1};
    }
    return kept->len - first;
}

void rl_readings_add(RlReadings *readings, const RlSample *sample, float crowding, const RlOverlap *overlaps,
                     guint count)
{
    GArray *kept = readings->kept.overlaps;
    const guint first = kept->len;
    const RlReading reading = {.sample = *sample,
                               .crowding = crowding,
                               .count = append_by_task(readings, overlaps, count),
                               .lot = (float)g_rand_double_range(readings->random, 0, 1 - FLT_EPSILON)};
    if (reading.lot < chance_to_keep(readings, &reading, &g_array_index(kept, RlOverlap, first)))
        g_array_append_val(readings->kept.readings, reading);
    else
        g_array_set_size(kept, first);
    if (bytes_of(readings->kept) > MOST_BYTES)
        thin_out(readings);
}

void rl_readings_forget(RlReadings *readings, uint64_t start, uint64_t end)
{
    RlReading *all = (RlReading *)readings->kept.readings->data;
    guint low = 0, high = readings->kept.readings->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (all[middle].sample.end <= start)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < readings->kept.readings->len && all[low].sample.start < end; low++)
        all[low].lot = 1;
}
