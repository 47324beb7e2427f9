#include "profile/trace.h"

#include "profile/events.h"

enum {
    MAX_DEVICES = 256,
    MAX_NAMES = 1 << 16,
    MAX_NAME_BYTES = 16 << 20,
};

struct RlTraceReader {
    RlTrace *trace;
    uint32_t process;
    GHashTable *names; /* by the number that the process gave */
    RlTally *tallies[MAX_DEVICES];
    RlTally *latest; /* a wait names no device */
    char *counting;
    bool ended;
};

typedef struct {
    uint64_t numbers[RL_EVENT_MAX_NUMBERS];
    const char *text;
    RlOperationType type;
} Event;

RlTrace *rl_trace_new(void)
{
    RlTrace *trace = g_new0(RlTrace, 1);
    trace->tallies = g_ptr_array_new_with_free_func((GDestroyNotify)rl_tally_free);
    trace->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return trace;
}

void rl_trace_free(RlTrace *trace)
{
    g_ptr_array_unref(trace->tallies);
    g_hash_table_unref(trace->names);
    g_free(trace->failure);
    g_free(trace->refusal);
    g_free(trace->single);
    g_free(trace);
}

bool rl_trace_has_work(const RlTrace *trace)
{
    for (guint i = 0; i < trace->tallies->len; i++)
        if (((const RlTally *)trace->tallies->pdata[i])->rows->len > 0)
            return true;
    return false;
}

RlTraceReader *rl_trace_reader_new(RlTrace *trace)
{
    RlTraceReader *reader = g_new0(RlTraceReader, 1);
    reader->trace = trace;
    reader->process = ++trace->processes;
    reader->names = g_hash_table_new(NULL, NULL);
    trace->unfinished++;
    return reader;
}

void rl_trace_reader_free(RlTraceReader *reader)
{
    g_hash_table_unref(reader->names);
    g_free(reader->counting);
    g_free(reader);
}

const char *rl_trace_reader_counting(const RlTraceReader *reader)
{
    return reader->counting;
}

static RlTally *tally_of(RlTraceReader *reader, uint64_t device)
{
    RlTally **tally = &reader->tallies[device % MAX_DEVICES];
    if (!*tally)
        g_ptr_array_add(reader->trace->tallies, *tally = rl_tally_new());
    return *tally;
}

/* Processes number the devices differently. */
static void read_device(RlTraceReader *reader, const Event *event)
{
    const uint64_t *numbers = event->numbers;
    RlTally **known = &reader->tallies[numbers[0] % MAX_DEVICES];
    for (guint i = 0; i < reader->trace->tallies->len && !*known; i++) {
        RlTally *other = reader->trace->tallies->pdata[i];
        if (other->name && other->identity == numbers[1])
            *known = other;
    }
    RlTally *tally = tally_of(reader, numbers[0]);
    uint64_t *const fields[] = {&tally->identity, &tally->major,  &tally->minor,     &tally->units,
                                &tally->clock,    &tally->memory, &tally->bandwidth, &tally->l2_size};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        *fields[i] = numbers[1 + i];
    g_free(tally->name);
    tally->name = g_utf8_make_valid(*event->text ? event->text : "GPU", -1);
    if (!reader->latest)
        reader->latest = tally;
}

static void read_name(RlTraceReader *reader, const Event *event)
{
    RlTrace *trace = reader->trace;
    char *name = g_hash_table_lookup(trace->names, event->text);
    if (!name && trace->name_bytes < MAX_NAME_BYTES && g_hash_table_size(trace->names) < MAX_NAMES) {
        g_hash_table_add(trace->names, name = g_strdup(event->text));
        trace->name_bytes += strlen(name);
    }
    if (g_hash_table_size(reader->names) == 4 * MAX_NAMES)
        g_hash_table_remove_all(reader->names);
    g_hash_table_insert(reader->names, GSIZE_TO_POINTER(event->numbers[0]), name);
}

/* Every operation starts with its device, stream, start and end. */
static void add_operation(RlTraceReader *reader, RlLikeness likeness, const uint64_t *numbers, uint64_t bytes)
{
    const uint64_t start = numbers[2], end = numbers[3];
    if (!likeness.counted && (start == 0 || end < start)) {
        reader->trace->lost++;
        return;
    }
    RlTally *tally = reader->latest = tally_of(reader, numbers[0]);
    const bool on_device = likeness.type < RL_OPERATION_ALLOC;
    rl_tally_add(tally, likeness, numbers[1], likeness.counted ? 0 : end - start, bytes);
    if (on_device && !likeness.counted)
        rl_timeline_add(tally->timeline, RL_SPAN_WORK, start, end);
}

static void read_kernel(RlTraceReader *reader, const Event *event)
{
    const uint64_t *numbers = event->numbers;
    const char *name = g_hash_table_lookup(reader->names, GSIZE_TO_POINTER(numbers[4]));
    const RlLikeness likeness = {
        .name = name ? name : "other kernels",
        .grid = {numbers[5], numbers[6], numbers[7]},
        .block = {numbers[8], numbers[9], numbers[10]},
        .registers = numbers[11],
        .shared = numbers[12],
        .process = numbers[13] ? reader->process : 0,
        .variant = numbers[13],
        .counted = numbers[14] != 0,
    };
    reader->trace->graph_kernels += numbers[15] != 0;
    add_operation(reader, likeness, numbers, 0);
}

static void read_transfer(RlTraceReader *reader, const Event *event)
{
    add_operation(reader, (RlLikeness){.type = event->type, .pinned = event->numbers[5] != 0}, event->numbers,
                  event->numbers[4]);
}

static void read_wait(RlTraceReader *reader, const Event *event)
{
    if (reader->latest)
        rl_timeline_add_wait(reader->latest->timeline, event->numbers[0], event->numbers[1]);
}

static void read_counting(RlTraceReader *reader, const Event *event)
{
    g_free(reader->counting);
    reader->counting = g_strdup(event->text);
}

static void read_pause(RlTraceReader *reader, const Event *event)
{
    rl_timeline_add(tally_of(reader, event->numbers[0])->timeline, RL_SPAN_PAUSE, event->numbers[1], event->numbers[2]);
    g_clear_pointer(&reader->counting, g_free);
}

static RlVariantCounters *counters_of(RlTraceReader *reader, const Event *event)
{
    return rl_tally_counters(tally_of(reader, event->numbers[0]), reader->process, event->numbers[1], true);
}

static void read_counter(RlTraceReader *reader, const Event *event)
{
    const double value = event->numbers[2] * (g_str_has_prefix(event->text, "gpu__time") ? 1e-9 : 1);
    g_hash_table_insert(counters_of(reader, event)->values, (char *)g_intern_string(event->text),
                        g_memdup2(&value, sizeof value));
}

static void read_counted(RlTraceReader *reader, const Event *event)
{
    counters_of(reader, event)->complete = true;
}

static void keep_first(char **kept, const char *text)
{
    if (!*kept)
        *kept = g_strdup(text);
}

static void read_refused(RlTraceReader *reader, const Event *event)
{
    keep_first(&reader->trace->refusal, event->text);
}

static void read_single(RlTraceReader *reader, const Event *event)
{
    keep_first(&reader->trace->single, event->text);
}

static void read_end(RlTraceReader *reader, const Event *event)
{
    if (*event->text)
        keep_first(&reader->trace->failure, event->text);
    reader->trace->unfinished -= !reader->ended;
    reader->ended = true;
}

static void read_lost(RlTraceReader *reader, const Event *event)
{
    reader->trace->lost += event->numbers[0];
}

static const struct {
    const char *word;
    void (*read)(RlTraceReader *reader, const Event *event);
    int numbers;
    RlOperationType type;
} kinds[] = {
    {"kernel", read_kernel, 16, RL_OPERATION_KERNEL},
    {"upload", read_transfer, 6, RL_OPERATION_UPLOAD},
    {"download", read_transfer, 6, RL_OPERATION_DOWNLOAD},
    {"copy", read_transfer, 6, RL_OPERATION_COPY},
    {"peer", read_transfer, 6, RL_OPERATION_PEER},
    {"memset", read_transfer, 6, RL_OPERATION_MEMSET},
    {"alloc", read_transfer, 6, RL_OPERATION_ALLOC},
    {"free", read_transfer, 6, RL_OPERATION_FREE},
    {"wait", read_wait, 2, 0},
    {"name", read_name, 1, 0},
    {"device", read_device, 9, 0},
    {"process", NULL, 1, 0},
    {"counting", read_counting, 0, 0},
    {"counter", read_counter, 3, 0},
    {"counted", read_counted, 2, 0},
    {"pause", read_pause, 3, 0},
    {"refused", read_refused, 0, 0},
    {"single", read_single, 0, 0},
    {"lost", read_lost, 1, 0},
    {"end", read_end, 0, 0},
};

static bool read_fields(const char *at, int count, Event *event)
{
    for (int i = 0; i < count; i++) {
        if (*at++ != ' ' || !g_ascii_isdigit(*at))
            return false;
        for (event->numbers[i] = 0; g_ascii_isdigit(*at); at++)
            event->numbers[i] = event->numbers[i] * 10 + (*at - '0');
    }
    event->text = at + (*at == ' ');
    return true;
}

void rl_trace_reader_add(RlTraceReader *reader, const char *line)
{
    const size_t length = strcspn(line, " ");
    reader->trace->events++;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (strncmp(line, kinds[i].word, length) != 0 || kinds[i].word[length])
            continue;
        Event event = {.type = kinds[i].type};
        if (!read_fields(line + length, kinds[i].numbers, &event))
            break;
        if (kinds[i].read)
            kinds[i].read(reader, &event);
        return;
    }
    reader->trace->lost++;
}
