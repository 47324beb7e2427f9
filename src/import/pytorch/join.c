#include "import/pytorch/join.h"

#include "import/pytorch/sorter.h"

enum {
    DEEPEST = 256, /* events within events; deeper ones count as a part of the one at this depth */
};

typedef struct {
    RlSortKey key;
    RlTorchHostEvent event;
} HostRecord;

/* Where the host was at some moment. */
typedef struct {
    const RlTorchOperator *op; /* the outermost with known work, or NULL */
    guint64 call;              /* numbers the calls of such operators, from 1 */
    RlRange range;
    bool in_graph;
} Place;

/* By a correlation or an external id. */
typedef struct {
    RlSortKey key;
    Place place;
} Link;

typedef struct {
    RlSortKey key;
    RlTorchGpuEvent event;
    Place place;
    bool is_wait;
} GpuRecord;

/* A host event that has started and not ended. */
typedef struct {
    RlTorchHostEvent event;
    Place place;
    guint64 inside; /* the time in further operators */
} Frame;

typedef struct {
    GArray *frames; /* Frame, the outermost first */
    bool runs_backward;
} Thread;

struct RlTorchJoin {
    RlSelection *ranges;
    RlSorter *host, *gpu;                    /* by start; by correlation */
    RlSorter *by_correlation, *by_operator;  /* Link */
    RlSorter *unlinked, *by_call, *by_start; /* GpuRecord; the first by external id */
    GArray *threads;                         /* Thread */
    guint annotating;                        /* the thread that last opened a range */
    guint64 calls;
    RlTally *host_tally; /* or NULL */
};

static void clear_thread(void *thread)
{
    g_clear_pointer(&((Thread *)thread)->frames, g_array_unref);
}

RlTorchJoin *rl_torch_join_new(RlSelection *ranges, size_t memory)
{
    RlTorchJoin *join = g_new(RlTorchJoin, 1);
    *join = (RlTorchJoin){
        .ranges = ranges,
        .host = rl_sorter_new(sizeof(HostRecord), memory),
        .gpu = rl_sorter_new(sizeof(GpuRecord), memory),
        .by_correlation = rl_sorter_new(sizeof(Link), memory),
        .by_operator = rl_sorter_new(sizeof(Link), memory),
        .unlinked = rl_sorter_new(sizeof(GpuRecord), memory),
        .by_call = rl_sorter_new(sizeof(GpuRecord), memory),
        .by_start = rl_sorter_new(sizeof(GpuRecord), memory),
        .threads = g_array_new(FALSE, TRUE, sizeof(Thread)),
    };
    g_array_set_clear_func(join->threads, clear_thread);
    return join;
}

void rl_torch_join_free(RlTorchJoin *join)
{
    RlSorter *sorters[] = {join->host,     join->gpu,     join->by_correlation, join->by_operator,
                           join->unlinked, join->by_call, join->by_start};
    for (size_t i = 0; i < G_N_ELEMENTS(sorters); i++)
        g_clear_pointer(&sorters[i], rl_sorter_free);
    g_array_unref(join->threads);
    g_free(join);
}

static bool is_launch(const RlTorchHostEvent *event)
{
    return event->kind == RL_HOST_LAUNCH || event->kind == RL_HOST_GRAPH_LAUNCH;
}

/* An event sorts before those within it. Old traces have whole microseconds, so a launch is placed by its middle. */
void rl_torch_join_add_host(RlTorchJoin *join, const RlTorchHostEvent *event)
{
    HostRecord record = {{{event->start, ~event->end, event->id}}, *event};
    if (is_launch(event))
        record.key = (RlSortKey){{event->start + (event->end - event->start) / 2, G_MAXUINT64, event->id}};
    rl_sorter_add(join->host, &record);
}

static void sort_by(RlSorter *sorter, guint64 word, GpuRecord *record)
{
    record->key = (RlSortKey){{word, record->event.activity.start, record->event.correlation}};
    rl_sorter_add(sorter, record);
}

void rl_torch_join_add_gpu(RlTorchJoin *join, const RlTorchGpuEvent *event)
{
    sort_by(join->gpu, event->correlation, &(GpuRecord){.event = *event});
}

void rl_torch_join_add_wait(RlTorchJoin *join, guint64 start, guint64 end)
{
    sort_by(join->by_start, start, &(GpuRecord){.event.activity = {.start = start, .end = end}, .is_wait = true});
}

/* Frees a sorter that has been read. */
static bool finish(RlSorter **sorter, GError **error)
{
    g_autoptr(RlSorter) finished = g_steal_pointer(sorter);
    return rl_sorter_check(finished, error);
}

static Frame *innermost(const Thread *thread)
{
    return thread->frames && thread->frames->len > 0 ? &g_array_index(thread->frames, Frame, thread->frames->len - 1)
                                                     : NULL;
}

static void tally_frame(RlTally *tally, const Frame *frame, const Frame *outer)
{
    const RlTorchHostEvent *event = &frame->event;
    const RlTorchOperator *op = frame->place.op;
    if (event->kind != RL_HOST_OPERATOR || (outer && outer->place.op))
        return;
    const guint64 end = op ? event->end : event->end - MIN(frame->inside, event->end - event->start);
    rl_tally_add(tally, &(RlActivity){.name = op ? op->step.name : event->name,
                                      .start = event->start,
                                      .end = end,
                                      .range = frame->place.range});
}

static void close_frames(const RlTorchJoin *join, const Thread *thread, guint64 time)
{
    for (const Frame *open; (open = innermost(thread)) && open->event.end <= time;) {
        const Frame frame = *open;
        g_array_set_size(thread->frames, thread->frames->len - 1);
        Frame *outer = innermost(thread);
        if (outer)
            outer->inside += frame.event.kind == RL_HOST_OPERATOR ? frame.event.end - frame.event.start : frame.inside;
        if (join->host_tally)
            tally_frame(join->host_tally, &frame, outer);
    }
}

static Place find_place(const RlTorchJoin *join, const Thread *thread, guint64 time)
{
    close_frames(join, thread, time);
    if (innermost(thread))
        return innermost(thread)->place;
    const Thread *caller = &g_array_index(join->threads, Thread, join->annotating);
    if (!thread->runs_backward)
        return (Place){0};
    close_frames(join, caller, time);
    return innermost(caller) ? (Place){.range = innermost(caller)->place.range} : (Place){0};
}

static void follow_host_event(RlTorchJoin *join, const RlTorchHostEvent *event, guint64 time)
{
    g_array_set_size(join->threads, MAX(join->threads->len, event->thread + 1));
    Thread *thread = &g_array_index(join->threads, Thread, event->thread);
    thread->runs_backward |= event->kind == RL_HOST_BACKWARD;
    Place place = find_place(join, thread, time);
    if (event->kind == RL_HOST_RANGE && !place.op) {
        place.range = rl_selection_enter(join->ranges, place.range, event->name);
        join->annotating = thread->runs_backward ? join->annotating : event->thread;
    }
    if (event->op && !place.op) {
        place.op = event->op;
        place.call = ++join->calls;
    }
    place.in_graph = event->kind == RL_HOST_GRAPH_LAUNCH;
    const bool is_somewhere = place.op || place.range.node || place.in_graph;
    if (!join->host_tally && event->id > 0 && is_somewhere)
        rl_sorter_add(is_launch(event) ? join->by_correlation : join->by_operator, &(Link){{{event->id, time}}, place});
    if (!thread->frames)
        thread->frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    if (!is_launch(event) && thread->frames->len < DEEPEST)
        g_array_append_val(thread->frames, ((Frame){.event = *event, .place = place}));
}

static bool follow_host(RlTorchJoin *join, GError **error)
{
    for (const HostRecord *record; (record = rl_sorter_next(join->host));)
        follow_host_event(join, &record->event, record->key.words[0]);
    for (guint i = 0; i < join->threads->len; i++)
        close_frames(join, &g_array_index(join->threads, Thread, i), G_MAXUINT64);
    return finish(&join->host, error);
}

bool rl_torch_join_tally_host(RlTorchJoin *join, RlTally *tally, GError **error)
{
    join->host_tally = tally;
    return follow_host(join, error);
}

/* A copy across the link is a step of its own, whoever issued it. ROCm may record no size for it. */
static void pass_on(RlTorchJoin *join, GpuRecord *record)
{
    RlActivity *activity = &record->event.activity;
    const RlTorchOperator *op = record->place.op;
    const bool crosses_link = activity->kind == RL_ACTIVITY_UPLOAD || activity->kind == RL_ACTIVITY_DOWNLOAD ||
                              activity->kind == RL_ACTIVITY_PEER_COPY;
    activity->range = record->place.range;
    activity->in_graph = record->place.in_graph;
    if (op && crosses_link && activity->bytes == 0)
        activity->bytes = (guint64)MIN(op->copied, (double)G_MAXINT64 / 2);
    if (op && !crosses_link)
        sort_by(join->by_call, record->place.call, record);
    else
        sort_by(join->by_start, activity->start, record);
}

/* Both are sorted by the id that they share. Records without a link are tried by external id, if `again`. */
static bool link_records(RlTorchJoin *join, RlSorter **records, RlSorter **links, bool again, GError **error)
{
    const Link *link = rl_sorter_next(*links);
    for (GpuRecord *record; (record = rl_sorter_next(*records));) {
        while (link && link->key.words[0] < record->key.words[0])
            link = rl_sorter_next(*links);
        const bool is_linked = link && link->key.words[0] == record->key.words[0];
        if (is_linked)
            record->place = link->place;
        /* Some versions repeat the correlation there. */
        const guint64 external_id = record->event.external_id;
        if (!is_linked && again && external_id > 0 && external_id != record->event.correlation)
            sort_by(join->unlinked, external_id, record);
        else
            pass_on(join, record);
    }
    return finish(records, error) && finish(links, error);
}

static void finish_call(RlTorchJoin *join, GpuRecord *call)
{
    const RlTorchOperator *op = call->place.op;
    const RlActivity first = call->event.activity;
    call->event.activity = (RlActivity){
        .name = (call->event.is_tf32 && op->in_tf32 ? op->in_tf32 : op)->step.name,
        .stream = first.stream,
        .start = first.start,
        .end = first.end,
        .range = first.range,
    };
    sort_by(join->by_start, first.start, call);
}

/* A call starts with its first kernel, and lasts as long as all together. */
static bool sum_calls(RlTorchJoin *join, GError **error)
{
    GpuRecord call = {0};
    for (const GpuRecord *record; (record = rl_sorter_next(join->by_call));) {
        if (record->place.call == call.place.call) {
            call.event.activity.end += record->event.activity.end - record->event.activity.start;
            call.event.is_tf32 |= record->event.is_tf32;
            continue;
        }
        if (call.place.op)
            finish_call(join, &call);
        call = *record;
    }
    if (call.place.op)
        finish_call(join, &call);
    return finish(&join->by_call, error);
}

bool rl_torch_join_tally_gpus(RlTorchJoin *join, RlTally *const *tallies, guint count, GError **error)
{
    if (!follow_host(join, error) || !link_records(join, &join->gpu, &join->by_correlation, true, error) ||
        !link_records(join, &join->unlinked, &join->by_operator, false, error) || !sum_calls(join, error))
        return false;
    for (const GpuRecord *record; (record = rl_sorter_next(join->by_start));) {
        const RlActivity *activity = &record->event.activity;
        if (!record->is_wait)
            rl_tally_add(tallies[record->event.device], activity);
        for (guint i = 0; record->is_wait && i < count; i++)
            if (tallies[i])
                rl_tally_add_wait(tallies[i], activity->start, activity->end);
    }
    return finish(&join->by_start, error);
}
