#include "profile/cpu/rings.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    CLOCK_PERIOD = 1003001, /* nanoseconds, out of step with the kernel's ticks */
    RING_BYTES = 256 << 10, /* half of what an ordinary user may lock for each CPU */
    SPARE_DESCRIPTORS = 256,
};

typedef struct {
    int descriptor, counter;
    uint64_t id, period;
} Event;

struct RlRings {
    GArray *events;
    GHashTable *by_id; /* of the events */
    GPtrArray *rings;  /* struct perf_event_mmap_page, each followed by its records */
};

/* What follows the header of a sample. */
typedef struct {
    uint64_t id, address;
    uint32_t pid, tid;
    uint64_t time;
} Sample;

/* What ends every other record. */
typedef struct {
    uint32_t pid, tid;
    uint64_t time, id;
} Trailer;

static size_t mapped_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE) + RING_BYTES;
}

/* It is opened on this process, which never execs, so only the copies that children inherit come to life. */
static int open_event(RlRings *rings, int cpu, int index, RlCpuCounter counter)
{
    const bool is_clock = index == RL_RINGS_CLOCK;
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = counter.type,
        .config = counter.config,
        .sample_period = counter.period,
        .sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME,
        .read_format = PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = true,
        .inherit = true,
        .enable_on_exec = true,
        .exclude_kernel = true,
        .exclude_hv = true,
        .mmap = is_clock,
        .comm = is_clock,
        .task = is_clock,
        .sample_id_all = true,
        .use_clockid = true,
        .clockid = CLOCK_MONOTONIC,
    };
    Event event = {.descriptor = (int)syscall(SYS_perf_event_open, &attributes, 0, cpu, -1, PERF_FLAG_FD_CLOEXEC),
                   .counter = index,
                   .period = counter.period};
    if (event.descriptor >= 0) {
        ioctl(event.descriptor, PERF_EVENT_IOC_ID, &event.id);
        g_array_append_val(rings->events, event);
    }
    return event.descriptor;
}

static bool open_cpu(RlRings *rings, int cpu, const GArray *counters, guint counter_count)
{
    const RlCpuCounter time = {.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_TASK_CLOCK, .period = CLOCK_PERIOD};
    const int clock = open_event(rings, cpu, RL_RINGS_CLOCK, time);
    void *ring = clock >= 0 ? mmap(NULL, mapped_bytes(), PROT_READ | PROT_WRITE, MAP_SHARED, clock, 0) : MAP_FAILED;
    if (ring == MAP_FAILED)
        return false;
    g_ptr_array_add(rings->rings, ring);
    for (guint i = 0; i < counter_count; i++) {
        const int descriptor = open_event(rings, cpu, (int)i, g_array_index(counters, RlCpuCounter, i));
        if (descriptor >= 0)
            ioctl(descriptor, PERF_EVENT_IOC_SET_OUTPUT, clock);
    }
    return true;
}

/* The program inherits the limit, so it is not raised. */
static bool has_descriptors(guint count)
{
    struct rlimit limit;
    errno = EMFILE;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 && count + SPARE_DESCRIPTORS <= limit.rlim_cur;
}

RlRings *rl_rings_open(const GArray *cpus, const GArray *counters)
{
    RlRings *rings = g_new(RlRings, 1);
    *rings = (RlRings){g_array_new(false, false, sizeof(Event)), g_hash_table_new(g_int64_hash, g_int64_equal),
                       g_ptr_array_new()};
    const guint counter_count = has_descriptors(cpus->len * (counters->len + 1)) ? counters->len : 0;
    bool is_open = has_descriptors(cpus->len);
    for (guint i = 0; i < cpus->len && is_open; i++)
        is_open = open_cpu(rings, g_array_index(cpus, int, i), counters, counter_count);
    for (guint i = 0; i < rings->events->len; i++)
        g_hash_table_insert(rings->by_id, &g_array_index(rings->events, Event, i).id,
                            &g_array_index(rings->events, Event, i));
    if (is_open)
        return rings;
    const int reason = errno;
    rl_rings_close(rings);
    errno = reason;
    return NULL;
}

void rl_rings_close(RlRings *rings)
{
    for (guint i = 0; i < rings->rings->len; i++)
        munmap(rings->rings->pdata[i], mapped_bytes());
    for (guint i = 0; i < rings->events->len; i++)
        close(g_array_index(rings->events, Event, i).descriptor);
    g_hash_table_unref(rings->by_id);
    g_array_unref(rings->events);
    g_ptr_array_unref(rings->rings);
    g_free(rings);
}

static bool read_sample(const RlRings *rings, const Sample *sample, RlPerfRecord *record)
{
    const Event *event = g_hash_table_lookup(rings->by_id, &sample->id);
    if (event)
        *record = (RlPerfRecord){.type = RL_RECORD_SAMPLE,
                                 .time = sample->time,
                                 .pid = sample->pid,
                                 .tid = sample->tid,
                                 .counter = event->counter,
                                 .period = event->period,
                                 .address = sample->address};
    return event != NULL;
}

/* The layouts are those of linux/perf_event.h. False for a record of no interest. */
static bool read_record(const RlRings *rings, const struct perf_event_header *header, RlPerfRecord *record)
{
    const void *body = header + 1;
    if (header->type == PERF_RECORD_SAMPLE)
        return read_sample(rings, body, record);
    const Trailer *trailer = (const Trailer *)(const void *)((const char *)header + header->size) - 1;
    const uint32_t *ids = body;
    *record = (RlPerfRecord){.time = trailer->time, .pid = ids[0]};
    if (header->type == PERF_RECORD_MMAP) {
        const uint64_t *numbers = (const uint64_t *)body + 1;
        record->type = RL_RECORD_MAPPING;
        record->address = numbers[0];
        record->size = numbers[1];
        record->offset = numbers[2];
        record->path = g_strdup((const char *)(numbers + 3));
        return true;
    }
    record->type = header->type == PERF_RECORD_FORK ? RL_RECORD_FORK : RL_RECORD_EXEC;
    record->parent = ids[1];
    return header->type == PERF_RECORD_FORK
               ? record->pid != record->parent
               : header->type == PERF_RECORD_COMM && header->misc & PERF_RECORD_MISC_COMM_EXEC;
}

static void drain_ring(const RlRings *rings, struct perf_event_mmap_page *ring, GArray *records)
{
    const char *data = (const char *)ring + ring->data_offset;
    const uint64_t head = __atomic_load_n(&ring->data_head, __ATOMIC_ACQUIRE);
    const size_t size = head - ring->data_tail, start = ring->data_tail % RING_BYTES;
    if (size == 0)
        return;
    const size_t before_end = MIN(size, RING_BYTES - start);
    g_autofree char *bytes = g_malloc(size);
    memcpy(bytes, data + start, before_end);
    memcpy(bytes + before_end, data, size - before_end);
    __atomic_store_n(&ring->data_tail, head, __ATOMIC_RELEASE);
    for (size_t at = 0; at < size;) {
        const struct perf_event_header *header = (const void *)(bytes + at);
        RlPerfRecord record;
        if (read_record(rings, header, &record))
            g_array_append_val(records, record);
        at += header->size;
    }
}

static void clear_record(void *record)
{
    g_free(((RlPerfRecord *)record)->path);
}

static int by_time(const void *left, const void *right)
{
    const RlPerfRecord *a = left, *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

GArray *rl_rings_drain(RlRings *rings)
{
    GArray *records = g_array_new(false, false, sizeof(RlPerfRecord));
    g_array_set_clear_func(records, clear_record);
    for (guint i = 0; i < rings->rings->len; i++)
        drain_ring(rings, rings->rings->pdata[i], records);
    g_array_sort(records, by_time);
    return records;
}

static double running_time(const RlRings *rings, int counter)
{
    double sum = 0;
    for (guint i = 0; i < rings->events->len; i++) {
        const Event *event = &g_array_index(rings->events, Event, i);
        struct {
            uint64_t count, running;
        } values;
        if (event->counter == counter && read(event->descriptor, &values, sizeof values) == sizeof values)
            sum += (double)values.running;
    }
    return sum;
}

double rl_rings_coverage(const RlRings *rings, guint counter)
{
    const double all = running_time(rings, RL_RINGS_CLOCK);
    return all > 0 ? MIN(running_time(rings, (int)counter) / all, 1) : 0;
}

bool rl_rings_have_counters(const RlRings *rings)
{
    return rings->events->len > rings->rings->len;
}
