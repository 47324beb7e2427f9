#include "import/pytorch/events.h"

#include "core/limits.h"

#include <math.h>
#include <string.h>
#include <yajl/yajl_parse.h>

enum {
    LONGEST_NAME = 1 << 14,
    DEEPEST = 64,
};

/* The keys that matter. The first are those of RlTorchArg. */
typedef enum {
    KEY_OTHER = RL_ARG_COUNT,
    KEY_EVENTS,
    KEY_DEVICES,
    KEY_PHASE,
    KEY_CATEGORY,
    KEY_NAME,
    KEY_PROCESS,
    KEY_THREAD,
    KEY_START,
    KEY_DURATION,
    KEY_ARGS,
    KEY_GRID,
    KEY_BLOCK,
    KEY_SIZES,
    KEY_STRIDES,
    KEY_TYPES,
    KEY_VALUES,
} Key;

typedef struct {
    const char *text;
    size_t length;
    int key;
} KeyName;

#define NAME(text, key)             \
    {                               \
        text, sizeof(text) - 1, key \
    }

static const KeyName file_keys[] = {NAME("traceEvents", KEY_EVENTS), NAME("deviceProperties", KEY_DEVICES), {0}};

static const KeyName event_keys[] = {
    NAME("ph", KEY_PHASE),     NAME("cat", KEY_CATEGORY), NAME("name", KEY_NAME),
    NAME("pid", KEY_PROCESS),  NAME("tid", KEY_THREAD),   NAME("ts", KEY_START),
    NAME("dur", KEY_DURATION), NAME("args", KEY_ARGS),    {0},
};

static const KeyName device_keys[] = {
    NAME("id", RL_ARG_DEVICE),          NAME("name", KEY_NAME),
    NAME("numSms", RL_ARG_UNITS),       NAME("totalGlobalMem", RL_ARG_MEMORY),
    NAME("computeMajor", RL_ARG_MAJOR), NAME("computeMinor", RL_ARG_MINOR),
    NAME("warpSize", RL_ARG_WARP),      {0},
};

static const KeyName arg_keys[] = {
    NAME("External id", RL_ARG_EXTERNAL_ID),
    NAME("external id", RL_ARG_EXTERNAL_ID),
    NAME("correlation", RL_ARG_CORRELATION),
    NAME("Input Dims", KEY_SIZES),
    NAME("Input dims", KEY_SIZES),
    NAME("Input Strides", KEY_STRIDES),
    NAME("Input type", KEY_TYPES),
    NAME("Concrete Inputs", KEY_VALUES),
    NAME("device", RL_ARG_DEVICE),
    NAME("stream", RL_ARG_STREAM),
    NAME("bytes", RL_ARG_BYTES),
    NAME("registers per thread", RL_ARG_REGISTERS),
    NAME("shared memory", RL_ARG_SHARED),
    NAME("grid", KEY_GRID),
    NAME("block", KEY_BLOCK),
    {0},
};

/* Depths count the open braces and brackets. The list of events, or of devices, is at LIST. */
enum {
    FILE_OBJECT = 1,
    LIST,
    EVENT,
    ARGS,
    ARG_LIST,
    INPUT_LIST,
};

typedef struct {
    const RlTorchHandlers *handlers;
    void *data;
    GError *failure;
    int depth;
    int list, field, arg; /* the keys at FILE_OBJECT, EVENT and ARGS */
    int input;            /* the place in an argument's list */
    bool has_read_events;
    yajl_handle json; /* NULL while the rest of a broken event is skipped */
    size_t matched;   /* then, the letters just seen of the next event's first key */
    RlTorchEvent event;
} Parser;

static int find_key(const KeyName *names, const unsigned char *text, size_t length)
{
    for (; names->text; names++)
        if (names->length == length && memcmp(names->text, text, length) == 0)
            return names->key;
    return KEY_OTHER;
}

static int take_key(void *data, const unsigned char *text, size_t length)
{
    Parser *parser = data;
    if (parser->depth == FILE_OBJECT)
        parser->list = find_key(file_keys, text, length);
    else if (parser->depth == EVENT && parser->list != KEY_OTHER)
        parser->field = find_key(parser->list == KEY_EVENTS ? event_keys : device_keys, text, length);
    else if (parser->depth == ARGS && parser->field == KEY_ARGS)
        parser->arg = find_key(arg_keys, text, length);
    return true;
}

static void copy_text(char *to, size_t size, const char *text, size_t length)
{
    length = MIN(length, size - 1);
    memcpy(to, text, length);
    to[length] = '\0';
}

/* The number times 10^decimals, from 0. A time in nanoseconds has more digits than a double holds. */
static guint64 read_scaled(const char *text, size_t length, int decimals)
{
    const guint64 most = G_MAXINT64 / 2;
    guint64 value = 0;
    size_t i = 0;
    for (; i < length && g_ascii_isdigit(text[i]) && value < most / 10; i++)
        value = 10 * value + (guint64)(text[i] - '0');
    if (i < length && (text[i] != '.' || memchr(text, 'e', length) || memchr(text, 'E', length))) {
        char copy[64];
        copy_text(copy, sizeof copy, text, length);
        return (guint64)fmin(fmax(round(g_ascii_strtod(copy, NULL) * pow(10, decimals)), 0), (double)most);
    }
    for (i++; decimals > 0; decimals--, i++)
        value = MIN(value, most / 10) * 10 + (i < length && g_ascii_isdigit(text[i]) ? (guint64)(text[i] - '0') : 0);
    return value + (i < length && text[i] >= '5' && text[i] <= '9');
}

static void take_field(RlTorchEvent *event, int key, const char *text, size_t length)
{
    const int microsecond_decimals = 3;
    if (key < RL_ARG_COUNT)
        event->args[key] = read_scaled(text, length, 0);
    else if (key == KEY_PHASE && length > 0)
        event->phase = *text;
    else if (key == KEY_CATEGORY)
        copy_text(event->category, sizeof event->category, text, length);
    else if (key == KEY_NAME)
        g_string_append_len(event->name, text, (gssize)MIN(length, LONGEST_NAME - event->name->len));
    else if (key == KEY_PROCESS)
        copy_text(event->process, sizeof event->process, text, length);
    else if (key == KEY_THREAD)
        copy_text(event->thread, sizeof event->thread, text, length);
    else if (key == KEY_START)
        event->start = read_scaled(text, length, microsecond_decimals);
    else if (key == KEY_DURATION)
        event->duration = read_scaled(text, length, microsecond_decimals);
}

static void add_to_list(RlTorchList *list, const char *text, size_t length)
{
    if (list->count < RL_TORCH_MAX_RANK)
        list->at[list->count] = fmin((double)read_scaled(text, length, 0), RL_MAX_COUNT);
    list->count = MIN(list->count, RL_TORCH_MAX_RANK) + 1;
}

/* NULL past the inputs that are kept. */
static RlTorchInput *current_input(Parser *parser)
{
    RlTorchEvent *event = &parser->event;
    if (parser->input >= RL_TORCH_MAX_INPUTS)
        return NULL;
    event->input_count = MAX(event->input_count, parser->input + 1);
    return &event->inputs[parser->input];
}

static void next_input(Parser *parser)
{
    parser->input = MIN(parser->input + 1, RL_TORCH_MAX_INPUTS);
}

static void take_item(Parser *parser, const char *text, size_t length)
{
    const int key = parser->arg;
    RlTorchInput *input = key >= KEY_SIZES ? current_input(parser) : NULL;
    if (parser->depth == INPUT_LIST) {
        if (input && (key == KEY_SIZES || key == KEY_STRIDES))
            add_to_list(key == KEY_SIZES ? &input->sizes : &input->strides, text, length);
        return;
    }
    if (key == KEY_GRID || key == KEY_BLOCK)
        add_to_list(key == KEY_GRID ? &parser->event.grid : &parser->event.block, text, length);
    else if (input && key == KEY_TYPES)
        copy_text(input->type, sizeof input->type, text, length);
    else if (input && key == KEY_VALUES && length < sizeof input->value)
        copy_text(input->value, sizeof input->value, text, length);
    next_input(parser);
}

static int take_number(void *data, const char *text, size_t length)
{
    Parser *parser = data;
    if (parser->depth == EVENT)
        take_field(&parser->event, parser->field, text, length);
    else if (parser->depth == ARGS && parser->arg < RL_ARG_COUNT)
        take_field(&parser->event, parser->arg, text, length);
    else if ((parser->depth == ARG_LIST || parser->depth == INPUT_LIST) && parser->arg != KEY_OTHER)
        take_item(parser, text, length);
    return true;
}

static int take_string(void *data, const unsigned char *text, size_t length)
{
    return take_number(data, (const char *)text, length);
}

static int take_null(void *data)
{
    return take_number(data, "", 0);
}

static void clear_event(RlTorchEvent *event)
{
    memset(event->inputs, 0, (size_t)event->input_count * sizeof *event->inputs);
    memset(event, 0, offsetof(RlTorchEvent, name));
    g_string_truncate(event->name, 0);
}

static int open_object(void *data)
{
    Parser *parser = data;
    if (++parser->depth == ARG_LIST)
        parser->input = 0;
    return parser->depth < DEEPEST;
}

static int open_list(void *data)
{
    Parser *parser = data;
    /* The first profiler wrote the list of events alone. */
    if (parser->depth == 0) {
        parser->depth = FILE_OBJECT;
        parser->list = KEY_EVENTS;
    }
    return open_object(data);
}

static int close_either(void *data)
{
    Parser *parser = data;
    const int depth = parser->depth--;
    if (depth == INPUT_LIST)
        next_input(parser);
    else if (depth == ARGS)
        parser->arg = KEY_OTHER;
    else if (depth == LIST)
        parser->has_read_events |= parser->list == KEY_EVENTS;
    if (depth != EVENT || parser->list == KEY_OTHER)
        return true;
    if (parser->list == KEY_DEVICES)
        parser->handlers->take_device(parser->data, &parser->event);
    else
        parser->handlers->take_event(parser->data, &parser->event, &parser->failure);
    clear_event(&parser->event);
    parser->field = KEY_OTHER;
    return !parser->failure;
}

static void start_parsing(Parser *parser)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = take_null,
        .yajl_number = take_number,
        .yajl_string = take_string,
        .yajl_map_key = take_key,
        .yajl_start_map = open_object,
        .yajl_end_map = close_either,
        .yajl_start_array = open_list,
        .yajl_end_array = close_either,
    };
    parser->depth = 0;
    parser->list = parser->field = parser->arg = KEY_OTHER;
    parser->json = yajl_alloc(&callbacks, NULL, parser);
    yajl_config(parser->json, yajl_dont_validate_strings, 1);
}

/* PyTorch itself writes invalid JSON in two places, and neither matters: it does not escape the names of Python's
 * functions, and after a GPU event's correlation it may print a rate as `inf` or with a decimal comma. */
static bool end_broken_event(Parser *parser)
{
    RlTorchEvent *event = &parser->event;
    const bool is_rate = parser->depth == ARGS && parser->arg == KEY_OTHER && event->args[RL_ARG_CORRELATION] > 0;
    if (parser->list != KEY_EVENTS || !(is_rate || g_str_equal(event->category, "python_function")))
        return false;
    parser->depth = EVENT;
    close_either(parser);
    g_clear_pointer(&parser->json, yajl_free);
    parser->matched = 0;
    return true;
}

/* Returns how much of `text` it has used. */
static size_t skip_to_next_event(Parser *parser, const char *text, size_t length)
{
    static const char first_key[] = "\"ph\"", opening[] = "{\"traceEvents\": [{\"ph\"";
    for (size_t i = 0; i < length; i++) {
        parser->matched = text[i] == first_key[parser->matched] ? parser->matched + 1 : text[i] == *first_key;
        if (parser->matched == strlen(first_key)) {
            start_parsing(parser);
            yajl_parse(parser->json, (const unsigned char *)opening, strlen(opening));
            return i + 1;
        }
    }
    return length;
}

/* False where the text cannot be read on, which is at `*used`. */
static bool parse_part(Parser *parser, const char *text, size_t length, size_t *used)
{
    for (*used = 0; *used < length && !parser->failure;) {
        if (!parser->json) {
            *used += skip_to_next_event(parser, text + *used, length - *used);
            continue;
        }
        if (yajl_parse(parser->json, (const unsigned char *)text + *used, length - *used) == yajl_status_ok)
            return true;
        *used += yajl_get_bytes_consumed(parser->json);
        if (parser->failure || !end_broken_event(parser))
            return false;
    }
    return !parser->failure;
}

static bool fail_to_parse(const Parser *parser, guint64 offset, GError **error)
{
    unsigned char *message = yajl_get_error(parser->json, false, NULL, 0);
    rl_fail(error, RL_ERROR_INPUT, "it is not valid JSON at byte %" G_GUINT64_FORMAT ": %s", offset,
            parser->depth >= DEEPEST ? "it nests too deeply" : g_strchomp((char *)message));
    yajl_free_error(parser->json, message);
    return false;
}

static bool parse(Parser *parser, RlSource *source, GError **error)
{
    /* The parser reads a token again from its start each time that more of it comes. */
    size_t length, used, unfinished = 0;
    guint64 offset = 0;
    for (const char *text; (text = rl_source_ahead(source, &length)), length > 0; offset += length) {
        const bool parsed = parse_part(parser, text, length, &used);
        if (parser->failure) {
            g_propagate_error(error, parser->failure);
            return false;
        }
        /* After the events comes the trace's path, in which Windows' backslashes are not escaped. */
        if (!parsed)
            return parser->has_read_events || fail_to_parse(parser, offset + used, error);
        unfinished = memchr(text, '"', length) ? 0 : unfinished + length;
        if (unfinished > RL_SOURCE_WINDOW)
            return rl_fail(error, RL_ERROR_INPUT, "a value is longer than the limit of %d MiB", RL_SOURCE_WINDOW >> 20);
        if (!rl_source_advance(source, error))
            return false;
    }
    return parser->has_read_events ||
           rl_fail(error, RL_ERROR_INPUT, "it is cut short, within its events; export or copy it again");
}

bool rl_torch_read_events(RlSource *source, const RlTorchHandlers *handlers, void *data, GError **error)
{
    g_autoptr(GString) name = g_string_new(NULL);
    Parser parser = {.handlers = handlers, .data = data, .event.name = name};
    start_parsing(&parser);
    const bool parsed = parse(&parser, source, error);
    g_clear_pointer(&parser.json, yajl_free);
    return parsed;
}
