#include "profile/cpu/reader.h"

#include "profile/event.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SPANS = 150000, /* past these, half of the windows are dropped */
    WINDOW_RUN = 64,     /* windows that are kept or dropped together, so that neighbours stay neighbours */
};

/* How often the start of a piece ran. */
typedef struct {
    uint64_t length;
    double count, in_windows;
    bool jumps_back;
} Run;

typedef struct {
    const RlCpuSite *first;
    uint64_t address;
    GArray *runs; /* Run, or NULL if there have been none since the last flush */
    size_t size;
    uint8_t bytes[];
} Piece;

/* The executions of a masked instruction, until it is decoded and its lanes are known. */
typedef struct {
    double executions, lanes;
} Masked;

struct RlCpuReader {
    RlCpuProcess *process;
    GHashTable *pieces;        /* by number */
    GHashTable *masked;        /* from RlCpuSite to Masked */
    GHashTable *window_counts; /* for each thread, with those that were dropped */
    GArray *spans;             /* of the window that is being read, or NULL if that is dropped */
};

static void flush_piece(RlCpuProgram *program, Piece *piece)
{
    g_autoptr(GArray) runs = g_steal_pointer(&piece->runs);
    for (size_t at = 0, running = runs ? runs->len : 0; running > 0 && at < piece->size;) {
        RlCpuSite *site = rl_cpu_binary_decode(program, piece->first->binary, piece->first->offset + at,
                                               piece->bytes + at, piece->size - at);
        if (!site)
            return;
        at += site->instruction.length;
        running = 0;
        for (guint i = 0; i < runs->len; i++) {
            const Run *run = &g_array_index(runs, Run, i);
            if (run->length < at)
                continue;
            site->executions += run->count;
            site->in_windows += run->in_windows;
            site->exits += run->length == at ? run->count - run->in_windows : 0;
            site->jumps_back |= run->length == at && run->jumps_back && site->instruction.jump < 0;
            running += run->length > at;
        }
    }
}

void rl_cpu_reader_flush(RlCpuReader *reader)
{
    GHashTableIter each;
    void *key, *value;
    for (g_hash_table_iter_init(&each, reader->pieces); g_hash_table_iter_next(&each, NULL, &value);)
        flush_piece(reader->process->program, value);
    for (g_hash_table_iter_init(&each, reader->masked); g_hash_table_iter_next(&each, &key, &value);) {
        RlCpuSite *site = key;
        const Masked *masked = value;
        if (site->instruction.lanes > 0)
            site->masked_off += fdim(masked->executions, masked->lanes / site->instruction.lanes);
        if (site->instruction.length > 0)
            g_hash_table_iter_remove(&each);
    }
}

RlCpuReader *rl_cpu_reader_new(RlCpuProgram *program)
{
    RlCpuReader *reader = g_new(RlCpuReader, 1);
    *reader = (RlCpuReader){.process = rl_cpu_process_new(program, false),
                            .pieces = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                            .masked = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                            .window_counts = g_hash_table_new(NULL, NULL)};
    return reader;
}

void rl_cpu_reader_free(RlCpuReader *reader)
{
    rl_cpu_reader_flush(reader);
    g_hash_table_unref(reader->pieces);
    g_hash_table_unref(reader->masked);
    g_hash_table_unref(reader->window_counts);
    g_clear_pointer(&reader->spans, g_array_unref);
    g_free(reader);
}

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static double to_seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds * 1e-9;
}

static RlCpuThread *thread_of(const RlCpuReader *reader, const RlEvent *event)
{
    return rl_cpu_process_thread(reader->process, (guint)event->numbers[0]);
}

static void read_process(RlCpuReader *reader, const RlEvent *event)
{
    reader->process->pid = (int)event->numbers[0];
    reader->process->program->has_connected = true;
}

static void read_thread(RlCpuReader *reader, const RlEvent *event)
{
    RlCpuThread *thread = thread_of(reader, event);
    thread->start = to_seconds(event->numbers[2]);
}

static void read_ended(RlCpuReader *reader, const RlEvent *event)
{
    RlCpuThread *thread = thread_of(reader, event);
    thread->end = to_seconds(event->numbers[1]);
    thread->has_ended = true;
}

static void read_mapping(RlCpuReader *reader, const RlEvent *event)
{
    rl_cpu_process_map(reader->process, event->numbers[0], event->numbers[1], event->numbers[2], event->text);
}

static void read_copy(RlCpuReader *reader, const RlEvent *event)
{
    rl_cpu_process_add_copy(reader->process, event->numbers[0], event->numbers[1], event->numbers[2]);
}

static void read_code(RlCpuReader *reader, const RlEvent *event)
{
    void *number = GUINT_TO_POINTER((guint)event->numbers[0]);
    Piece *piece = g_hash_table_lookup(reader->pieces, number);
    if (piece)
        flush_piece(reader->process->program, piece);
    const size_t size = strlen(event->text) / 2;
    piece = g_malloc0(sizeof *piece + size);
    piece->first = rl_cpu_process_site(reader->process, event->numbers[1]);
    piece->address = event->numbers[1];
    piece->size = size;
    for (size_t i = 0; i < size; i++)
        piece->bytes[i] =
            (uint8_t)(g_ascii_xdigit_value(event->text[2 * i]) * 16 + g_ascii_xdigit_value(event->text[2 * i + 1]));
    g_hash_table_insert(reader->pieces, number, piece);
}

static void read_ran(RlCpuReader *reader, const RlEvent *event)
{
    const uint64_t length = event->numbers[2], target = event->numbers[4];
    Piece *piece = g_hash_table_lookup(reader->pieces, GUINT_TO_POINTER((guint)event->numbers[1]));
    if (!piece)
        return;
    if (!piece->runs)
        piece->runs = g_array_new(false, false, sizeof(Run));
    guint i = 0;
    while (i < piece->runs->len && g_array_index(piece->runs, Run, i).length != length)
        i++;
    if (i == piece->runs->len)
        g_array_append_val(piece->runs, ((Run){.length = length}));
    Run *run = &g_array_index(piece->runs, Run, i);
    run->count += (double)event->numbers[3];
    run->in_windows += event->numbers[5] ? (double)event->numbers[3] : 0;
    run->jumps_back |= target > 0 && target < piece->address + length;
}

static void read_lanes(RlCpuReader *reader, const RlEvent *event)
{
    RlCpuSite *site = rl_cpu_process_site(reader->process, event->numbers[1]);
    Masked *masked = g_hash_table_lookup(reader->masked, site);
    if (!masked)
        g_hash_table_insert(reader->masked, site, masked = g_new0(Masked, 1));
    masked->executions += (double)event->numbers[2];
    masked->lanes += (double)event->numbers[3];
}

static void read_repeats(RlCpuReader *reader, const RlEvent *event)
{
    rl_cpu_process_site(reader->process, event->numbers[1])->repeats += (double)event->numbers[3];
}

static void read_time(RlCpuReader *reader, const RlEvent *event)
{
    if (event->numbers[3] >= RL_CPU_STATE_COUNT)
        return;
    RlCpuThread *thread = thread_of(reader, event);
    rl_cpu_thread_add_time(thread, event->numbers[1], to_seconds(event->numbers[2]), (RlCpuState)event->numbers[3]);
    if (!thread->has_ended)
        thread->end = now();
    g_hash_table_add(reader->process->program->timed, GINT_TO_POINTER(reader->process->pid));
}

/* Keeps the memory of a long run bounded. */
static void drop_half_of_the_windows(RlCpuProgram *program)
{
    program->window_stride *= 2;
    program->span_count = 0;
    for (guint t = 0; t < program->threads->len; t++) {
        GArray *windows = ((RlCpuThread *)program->threads->pdata[t])->windows;
        /* Threads that live briefly have a single run. */
        for (guint first = windows->len <= WINDOW_RUN && t % 2 ? 0 : WINDOW_RUN; first < windows->len;
             first += WINDOW_RUN)
            g_array_remove_range(windows, first, MIN(WINDOW_RUN, windows->len - first));
        for (guint i = 0; i < windows->len; i++)
            program->span_count += g_array_index(windows, RlAddressWindow, i).spans->len;
    }
}

static void read_window(RlCpuReader *reader, const RlEvent *event)
{
    RlCpuProgram *program = reader->process->program;
    RlCpuThread *thread = thread_of(reader, event);
    const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->window_counts, thread));
    g_hash_table_insert(reader->window_counts, thread, GUINT_TO_POINTER(number + 1));
    g_clear_pointer(&reader->spans, g_array_unref);
    if (program->span_count > MOST_SPANS)
        drop_half_of_the_windows(program);
    if (number / WINDOW_RUN % MAX(program->window_stride, 1) != 0)
        return;
    reader->spans = g_array_new(false, false, sizeof(RlWindowSpan));
    const RlAddressWindow window = {to_seconds(event->numbers[1]), (double)event->numbers[2] * RL_CACHE_LINE,
                                    g_array_ref(reader->spans)};
    g_array_append_val(thread->windows, window);
}

static void read_span(RlCpuReader *reader, const RlEvent *event)
{
    RlWindowSpan span;
    memcpy(&span, event->numbers + 1, sizeof span);
    if (!reader->spans || span.high < span.low || span.high > UINT64_MAX - RL_CACHE_LINE)
        return;
    rl_span_cut_bridge(&span);
    span.site = rl_cpu_process_site(reader->process, span.site)->index;
    g_array_append_val(reader->spans, span);
    reader->process->program->span_count++;
}

static void keep_first(char **reason, const char *text)
{
    if (!*reason)
        *reason = g_utf8_make_valid(text, -1);
}

static void read_uncounted(RlCpuReader *reader, const RlEvent *event)
{
    keep_first(&reader->process->program->why_uncounted, event->text);
}

static void read_untimed(RlCpuReader *reader, const RlEvent *event)
{
    keep_first(&reader->process->program->why_untimed, event->text);
}

static void read_gpu(RlCpuReader *reader, const RlEvent *event G_GNUC_UNUSED)
{
    reader->process->program->uses_gpu = true;
}

void rl_cpu_reader_read(RlCpuReader *reader, const char *line)
{
    /* The commonest first. */
    static const struct {
        const char *word;
        int numbers;
        void (*read)(RlCpuReader *reader, const RlEvent *event);
    } words[] = {
        {"ran", 6, read_ran},         {"span", 1 + RL_WINDOW_SPAN_NUMBERS, read_span},
        {"code", 2, read_code},       {"time", 4, read_time},
        {"copy", 3, read_copy},       {"lanes", 4, read_lanes},
        {"repeats", 4, read_repeats}, {"window", 3, read_window},
        {"mapping", 3, read_mapping}, {"thread", 3, read_thread},
        {"ended", 2, read_ended},     {"process", 2, read_process},
        {"gpu", 0, read_gpu},         {"uncounted", 0, read_uncounted},
        {"untimed", 0, read_untimed},
    };
    RlEvent event;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (rl_event_read(line, words[i].word, words[i].numbers, &event)) {
            words[i].read(reader, &event);
            return;
        }
}
