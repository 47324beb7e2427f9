#include "profile/tally.h"

#include "core/limits.h"
#include "profile/module/signature.h"

#include <math.h>

G_STATIC_ASSERT(sizeof(RlLikeness) == 56);

static guint hash_likeness(const void *likeness)
{
    uint64_t words[sizeof(RlLikeness) / sizeof(uint64_t)], hash = 0;
    memcpy(words, likeness, sizeof words);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = rl_signature_mix(hash, words[i]);
    return (guint)hash;
}

static gboolean is_alike(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(RlLikeness)) == 0;
}

static void free_counters(void *counters)
{
    g_hash_table_unref(((RlVariantCounters *)counters)->values);
    g_free(counters);
}

RlTally *rl_tally_new(void)
{
    RlTally *tally = g_new0(RlTally, 1);
    tally->rows = g_ptr_array_new_with_free_func(g_free);
    tally->row_index = g_hash_table_new(hash_likeness, is_alike);
    tally->streams = g_hash_table_new(NULL, NULL);
    tally->counters = g_hash_table_new_full(NULL, NULL, NULL, free_counters);
    tally->timeline = rl_timeline_new();
    return tally;
}

void rl_tally_free(RlTally *tally)
{
    g_free(tally->name);
    g_hash_table_unref(tally->row_index);
    g_hash_table_unref(tally->streams);
    g_hash_table_unref(tally->counters);
    g_ptr_array_unref(tally->rows);
    rl_timeline_free(tally->timeline);
    g_free(tally);
}

static int number_stream(RlTally *tally, uint64_t stream)
{
    void *key = GSIZE_TO_POINTER(stream), *number;
    const guint count = g_hash_table_size(tally->streams);
    if (g_hash_table_lookup_extended(tally->streams, key, NULL, &number))
        return GPOINTER_TO_INT(number);
    if (count < RL_MAX_STREAMS)
        g_hash_table_insert(tally->streams, key, GUINT_TO_POINTER(count));
    return (int)MIN(count, RL_MAX_STREAMS - 1);
}

/* Bands are 9% wide. Durations are padded, since a few microseconds come and go between equal launches. */
static uint32_t band_of(double value)
{
    return (uint32_t)(8 * log2(value + 1));
}

static RlTallyRow *find_row(RlTally *tally, RlLikeness likeness, uint64_t stream)
{
    RlTallyRow *row = g_hash_table_lookup(tally->row_index, &likeness);
    const bool is_kernel = likeness.type == RL_OPERATION_KERNEL;
    if (!row && is_kernel && tally->rows->len >= (likeness.counted ? RL_TALLY_MAX_ROWS : RL_TALLY_DISTINCT_ROWS)) {
        likeness = (RlLikeness){.name = likeness.name, .band = likeness.band / 4 * 4, .counted = likeness.counted};
        if (tally->rows->len >= RL_TALLY_MAX_ROWS && !g_hash_table_contains(tally->row_index, &likeness))
            likeness.name = "other kernels";
        row = g_hash_table_lookup(tally->row_index, &likeness);
    }
    if (!row) {
        row = g_new(RlTallyRow, 1);
        *row = (RlTallyRow){.likeness = likeness, .place = tally->rows->len};
        row->stream = likeness.type < RL_OPERATION_ALLOC ? number_stream(tally, stream) : -1;
        g_ptr_array_add(tally->rows, row);
        g_hash_table_add(tally->row_index, row);
    }
    return row;
}

void rl_tally_add(RlTally *tally, RlLikeness likeness, uint64_t stream, uint64_t nanoseconds, uint64_t bytes)
{
    const bool is_kernel = likeness.type == RL_OPERATION_KERNEL;
    likeness.band = band_of(is_kernel ? nanoseconds + 5000.0 : bytes);
    RlTallyRow *row = find_row(tally, likeness, stream);
    double threads = 1;
    for (int i = 0; i < 3; i++)
        threads *= (double)likeness.grid[i] * likeness.block[i];
    row->count++;
    row->seconds += nanoseconds * 1e-9;
    row->size += is_kernel ? threads : bytes;
}

RlVariantCounters *rl_tally_counters(const RlTally *tally, uint32_t process, uint32_t variant, bool create)
{
    void *key = GSIZE_TO_POINTER((uint64_t)process << 32 | variant);
    RlVariantCounters *counters = g_hash_table_lookup(tally->counters, key);
    if (!counters && create) {
        counters = g_new0(RlVariantCounters, 1);
        counters->values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
        g_hash_table_insert(tally->counters, key, counters);
    }
    return counters;
}
