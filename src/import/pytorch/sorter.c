#include "import/pytorch/sorter.h"

#include "os/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Records in order: some in a buffer, and the rest in the file. */
typedef struct {
    char *buffer;
    size_t next, buffered;
    fpos_t position;
    size_t unread;
} Run;

struct RlSorter {
    size_t size, capacity; /* of a record; the records in memory */
    char *records;
    size_t count;
    FILE *file;       /* or NULL while all fit in memory */
    GArray *runs;     /* Run */
    GSequence *queue; /* the runs with records left, by their next; NULL while records are added */
    void *taken;
    int failure; /* an errno, or 0 */
};

RlSorter *rl_sorter_new(size_t size, size_t memory)
{
    RlSorter *sorter = g_new0(RlSorter, 1);
    sorter->size = size;
    sorter->capacity = MAX(memory / size, 1);
    sorter->records = g_malloc_n(sorter->capacity, size);
    sorter->runs = g_array_new(FALSE, FALSE, sizeof(Run));
    sorter->taken = g_malloc(size);
    return sorter;
}

void rl_sorter_free(RlSorter *sorter)
{
    if (sorter->file)
        fclose(sorter->file);
    if (sorter->queue)
        g_sequence_free(sorter->queue);
    g_array_unref(sorter->runs);
    g_free(sorter->records);
    g_free(sorter->taken);
    g_free(sorter);
}

static int by_key(const void *left, const void *right)
{
    const RlSortKey *a = left, *b = right;
    for (size_t i = 0; i < G_N_ELEMENTS(a->words); i++)
        if (a->words[i] != b->words[i])
            return a->words[i] < b->words[i] ? -1 : 1;
    return 0;
}

static void spill(RlSorter *sorter)
{
    Run run = {.unread = sorter->count};
    qsort(sorter->records, sorter->count, sorter->size, by_key);
    sorter->count = 0;
    if (!sorter->file && !sorter->failure)
        sorter->file = rl_os_file_temporary();
    if (sorter->file && fgetpos(sorter->file, &run.position) == 0 &&
        fwrite(sorter->records, sorter->size, run.unread, sorter->file) == run.unread)
        g_array_append_val(sorter->runs, run);
    else if (!sorter->failure)
        sorter->failure = errno ? errno : EIO;
}

void rl_sorter_add(RlSorter *sorter, const void *record)
{
    if (sorter->count == sorter->capacity)
        spill(sorter);
    memcpy(sorter->records + sorter->count++ * sorter->size, record, sorter->size);
}

/* The records that each run has in memory while they are merged. */
static size_t share_of_run(const RlSorter *sorter)
{
    return MAX(sorter->capacity / sorter->runs->len, 1);
}

/* False where the run has no more. */
static bool refill(RlSorter *sorter, Run *run)
{
    run->next = 0;
    run->buffered = MIN(run->unread, share_of_run(sorter));
    run->unread -= run->buffered;
    if (run->buffered > 0 && (fsetpos(sorter->file, &run->position) != 0 ||
                              fread(run->buffer, sorter->size, run->buffered, sorter->file) != run->buffered ||
                              fgetpos(sorter->file, &run->position) != 0))
        sorter->failure = errno ? errno : EIO;
    return run->buffered > 0 && !sorter->failure;
}

static const char *head_of(const RlSorter *sorter, const Run *run)
{
    return run->buffer + run->next * sorter->size;
}

static int by_head(const void *left, const void *right, void *sorter)
{
    return by_key(head_of(sorter, left), head_of(sorter, right));
}

static void start_merging(RlSorter *sorter)
{
    sorter->queue = g_sequence_new(NULL);
    if (sorter->runs->len == 0) {
        qsort(sorter->records, sorter->count, sorter->size, by_key);
        g_array_append_val(sorter->runs, ((Run){.buffer = sorter->records, .buffered = sorter->count}));
        if (sorter->count > 0)
            g_sequence_append(sorter->queue, sorter->runs->data);
        return;
    }
    spill(sorter);
    if (sorter->runs->len > sorter->capacity)
        sorter->records = g_realloc_n(sorter->records, sorter->runs->len, sorter->size);
    for (guint i = 0; i < sorter->runs->len; i++) {
        Run *run = &g_array_index(sorter->runs, Run, i);
        run->buffer = sorter->records + i * share_of_run(sorter) * sorter->size;
        if (refill(sorter, run))
            g_sequence_insert_sorted(sorter->queue, run, by_head, sorter);
    }
}

void *rl_sorter_next(RlSorter *sorter)
{
    if (!sorter->queue)
        start_merging(sorter);
    GSequenceIter *first = g_sequence_get_begin_iter(sorter->queue);
    if (g_sequence_iter_is_end(first))
        return NULL;
    Run *run = g_sequence_get(first);
    memcpy(sorter->taken, head_of(sorter, run), sorter->size);
    GSequenceIter *second = g_sequence_iter_next(first);
    if (++run->next == run->buffered && !refill(sorter, run))
        g_sequence_remove(first);
    else if (!g_sequence_iter_is_end(second) && by_head(run, g_sequence_get(second), sorter) > 0)
        g_sequence_sort_changed(first, by_head, sorter);
    return sorter->taken;
}

bool rl_sorter_check(const RlSorter *sorter, GError **error)
{
    return !sorter->failure || rl_fail(error, RL_ERROR_INPUT, "cannot sort its events in a temporary file: %s",
                                       g_strerror(sorter->failure));
}
