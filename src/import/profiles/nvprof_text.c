/* What nvprof prints without --csv: its summary, its GPU trace, and its metrics by kernel or by launch. */
#include "import/profiles/text.h"

enum {
    SUMMARY_COLUMNS = 7,
    DEVICE_WIDTH = 15, /* of a trace's column; a longer name is cut */
};

typedef enum {
    OUTSIDE,
    SUMMARY,
    TRACE,
    METRICS,
} Table;

typedef struct {
    Table table;
    int columns, device_column; /* of a trace */
    bool follows_row, lists_host_calls;
    char device[128], kernel[4096]; /* of the metrics that follow */
} State;

static bool read_header(const RlTextReader *reader, RlTextLine text, GString *out)
{
    State *state = reader->state;
    if (rl_text_has(text, "Time(%)") && rl_text_has(text, " Calls") && rl_text_has(text, " Avg")) {
        *state = (State){.table = SUMMARY};
        g_string_append(out, "\"Time(%)\",\"Time\",\"Calls\",\"Avg\",\"Min\",\"Max\",\"Name\"");
    } else if (rl_text_starts_with(text, "Invocations ") && rl_text_has(text, " Name")) {
        *state = (State){.table = METRICS};
        g_string_append(out, "\"Device\",\"Kernel\",\"Invocations\",\"Metric Name\",\"Avg\"");
    } else if ((rl_text_starts_with(text, "Start ") && rl_text_has(text, " Grid Size")) ||
               (rl_text_starts_with(text, "Device ") && rl_text_has(text, " Stream ") &&
                rl_text_has(text, " Kernel "))) {
        RlTextCells titles;
        rl_text_split(text, 2, RL_TEXT_MAX_COLUMNS, &titles);
        *state = (State){.table = TRACE, .columns = titles.count, .device_column = -1};
        for (int i = 0; i < titles.count; i++)
            if (rl_text_starts_with(titles.at[i], "Device"))
                state->device_column = i;
        rl_text_append_cells(out, &titles);
    } else {
        return false;
    }
    state->follows_row = true;
    return true;
}

static bool is_time(RlTextLine word)
{
    return rl_text_is_numeric(word) && word.text[word.length - 1] == 's';
}

/* The first row of each type starts with it: "GPU activities:", "API calls:", "OpenACC (excl):". */
static bool rewrite_summary(const RlTextReader *reader, RlTextLine text, GString *out, GError **error)
{
    State *state = reader->state;
    RlTextCells cells;
    const char *colon = rl_text_is_numeric(text) ? NULL : memchr(text.text, ':', text.length);
    const RlTextLine row = colon ? (RlTextLine){colon + 1, text.length - (size_t)(colon + 1 - text.text)} : text;
    rl_text_split(row, 1, SUMMARY_COLUMNS, &cells);
    state->follows_row = cells.count > 1 && rl_text_is_numeric(cells.at[0]) && is_time(cells.at[1]);
    if (!state->follows_row)
        return true;
    if (colon)
        state->lists_host_calls = !rl_text_starts_with(text, "GPU activities");
    if (state->lists_host_calls)
        return true;
    rl_text_append_cells(out, &cells);
    return cells.count == SUMMARY_COLUMNS || rl_text_fail_row(reader, SUMMARY_COLUMNS, error);
}

static bool rewrite_trace(const RlTextReader *reader, RlTextLine text, GString *out, GError **error)
{
    State *state = reader->state;
    RlTextCells cells;
    rl_text_split(text, 1, 2, &cells);
    const bool is_row = state->device_column == 0 || (cells.count == 2 && is_time(cells.at[0]));
    rl_text_split(text, 2, state->columns, &cells);
    const bool was_row = state->follows_row;
    state->follows_row = is_row && cells.count == state->columns;
    if (!state->follows_row)
        return !was_row || !is_row || state->device_column == 0 || rl_text_fail_row(reader, state->columns, error);
    /* "GeForce GTX 108" may be a 1080 or a 1080 Ti. Brackets keep it from being taken for a name. */
    char unsure[DEVICE_WIDTH + 3];
    RlTextLine *device = state->device_column >= 0 ? &cells.at[state->device_column] : NULL;
    if (device && device->length + 1 >= DEVICE_WIDTH && device->length <= DEVICE_WIDTH && !rl_text_has(*device, " (")) {
        g_snprintf(unsure, sizeof unsure, "[%.*s]", (int)device->length, device->text);
        *device = rl_text_of(unsure);
    }
    rl_text_append_cells(out, &cells);
    return true;
}

/* A row is the launches, the metric's name, its description, and its least, greatest and mean value. */
static void rewrite_metric(State *state, RlTextLine text, GString *out)
{
    RlTextCells words;
    rl_text_split(text, 1, 2, &words);
    if (rl_text_starts_with(text, "Device \"") && words.at[1].length > 2)
        rl_text_copy(state->device, sizeof state->device, (RlTextLine){words.at[1].text + 1, words.at[1].length - 2});
    if (rl_text_starts_with(text, "Kernel: "))
        rl_text_copy(state->kernel, sizeof state->kernel, words.at[1]);
    rl_text_split(text, 1, RL_TEXT_MAX_COLUMNS, &words);
    if (!*state->kernel || words.count < 5 || !rl_text_is_numeric(words.at[0]))
        return;
    /* A pipe's use is graded as "Low (2)". */
    RlTextLine mean = words.at[words.count - 1];
    if (*mean.text == '(')
        mean = (RlTextLine){words.at[words.count - 2].text,
                            (size_t)(mean.text + mean.length - words.at[words.count - 2].text)};
    const RlTextLine cells[] = {rl_text_of(state->device), rl_text_of(state->kernel), words.at[0], words.at[1], mean};
    for (size_t i = 0; strspn(text.text, G_CSET_DIGITS) == words.at[0].length && i < G_N_ELEMENTS(cells); i++)
        rl_text_append_cell(out, cells[i]);
}

static bool rewrite(void *data, RlTextLine line, GString *out, GError **error)
{
    const RlTextReader *reader = data;
    State *state = reader->state;
    const RlTextLine text = rl_text_trim(line);
    /* The program's last output may have no line end. */
    const char *heading = g_strstr_len(text.text, (gssize)text.length, "==");
    if (heading && (rl_text_has(text, " result:") || rl_text_has(text, "API calls:") ||
                    rl_text_has(text, "Profiling application: ") || rl_text_has(text, ", command: "))) {
        g_string_append_len(out, heading, text.text + text.length - heading);
        state->table = OUTSIDE;
        return true;
    }
    if (read_header(reader, text, out))
        return true;
    if (state->table == METRICS)
        rewrite_metric(state, text, out);
    return state->table == SUMMARY ? rewrite_summary(reader, text, out, error)
                                   : state->table != TRACE || rewrite_trace(reader, text, out, error);
}

const RlTextForm rl_text_nvprof = {
    .signature = "Time\\(%\\)\\h+Time\\h+Calls\\h+Avg|Duration\\h+Grid Size\\h+Block Size|"
                 "Invocations\\h+(?:Metric|Event) Name\\h|Context\\h+Stream\\h+Kernel\\h",
    .state_size = sizeof(State),
    .rewrite = rewrite,
};
