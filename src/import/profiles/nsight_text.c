/* What Nsight Compute prints without --csv: a heading for each launch, or for each kernel of a summary, then tables of
 * metrics with their units and values. */
#include "import/number.h"
#include "import/profiles/metrics.h"
#include "import/profiles/text.h"

enum {
    LAUNCH_COLUMNS = 3,  /* the name, the unit and the value */
    SUMMARY_COLUMNS = 5, /* the name, the unit, and the least, the greatest and the mean value */
};

typedef struct {
    guint launches;
    char program[128];
    char launch[8192];   /* the cells that all rows of this launch start with */
    char previous[4096]; /* the last line, which has the kernel's name if a heading was wrapped */
    bool is_summary;
    RlTextRule rule;
    char gpu[128]; /* its name, if that was on the last line; it may go on in the next */
} State;

static const char heading_pattern[] =
    "(?-i)\\A(?<kernel>.+?)(?: (?<grid>\\(\\d+, \\d+, \\d+\\))x(?<block>\\(\\d+, \\d+, \\d+\\)))?"
    "(?:, \\d{4}-[^,]+)?(?:, Block Size (?<blocks>\\d+|\\([\\d, ]+\\)), Grid Size (?<grids>\\d+|\\([\\d, ]+\\)))?"
    "(?<launch>, Context \\d+, Stream \\d+)?(?:, Device (?<device>\\d+))?(?:, CC (?<cc>[\\d.]+))?"
    "(?:, Invocations (?<count>\\d+)|, (?<counts>\\d+) invocations?)?\\z";

/* Adds the first of two groups that matched, or else `fallback`. */
static void append_group(GString *out, const GMatchInfo *match, const char *name, const char *other,
                         const char *fallback)
{
    g_autofree char *first = g_match_info_fetch_named(match, name), *second = g_match_info_fetch_named(match, other);
    rl_text_append_cell(out, rl_text_of(first && *first ? first : second && *second ? second : fallback));
}

static void start_launch(const RlTextReader *reader, RlTextLine text, GString *out)
{
    State *state = reader->state;
    /* Quotes double, so this much of a name always fits. */
    const size_t longest = sizeof state->launch / 2 - 2 * sizeof state->program, kept_end = 160;
    g_autoptr(GString) heading = g_string_new_len(text.text, (gssize)text.length);
    if (*text.text == '(' && g_ascii_isdigit(text.text[1]))
        g_string_prepend(g_string_prepend_c(heading, ' '), state->previous);
    if (heading->len > longest)
        g_string_erase(heading, (gssize)(longest - kept_end), (gssize)(heading->len - longest));
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(rl_regex(reader->regexes, heading_pattern), heading->str, 0, &match);
    if (state->launches++ == 0)
        g_string_append(out, "\"ID\",\"Process Name\",\"Kernel Name\",\"Grid Size\",\"Block Size\",\"Device\",\"CC\","
                             "\"Invocations\",\"Metric Name\",\"Metric Unit\",\"Metric Value\"");
    g_autoptr(GString) cells = g_string_new(NULL);
    g_string_printf(cells, "\"%u\"", state->launches);
    rl_text_append_cell(cells, rl_text_of(state->program));
    append_group(cells, match, "kernel", "kernel", "kernel");
    append_group(cells, match, "grid", "grids", "");
    append_group(cells, match, "block", "blocks", "");
    append_group(cells, match, "device", "device", "");
    append_group(cells, match, "cc", "cc", "");
    append_group(cells, match, "count", "counts", "1");
    g_strlcpy(state->launch, cells->str, sizeof state->launch);
    state->is_summary = !rl_text_has(text, ", Context ");
    state->rule.count = 0;
}

static bool is_unit(RlTextLine word)
{
    char unit[48];
    double worth;
    rl_text_copy(unit, sizeof unit, word);
    return !g_ascii_isupper(*unit) || rl_text_has(word, "byte") || rl_text_has(word, "hz") || g_str_equal(unit, "SM")
               ? rl_number_unit(unit, false, &worth)
               : false;
}

/* For a pasted row that has lost its alignment: the values are its last words, and a unit may come before them. */
static bool split_from_right(RlTextLine text, int columns, RlTextCells *cells)
{
    RlTextCells words;
    rl_text_split(text, 1, RL_TEXT_MAX_COLUMNS, &words);
    int in_name = words.count - (columns - 2);
    if (in_name < 1 || !rl_text_is_numeric(words.at[in_name]))
        return false;
    cells->at[1] = in_name > 1 && is_unit(words.at[in_name - 1]) ? words.at[--in_name] : rl_text_of("");
    cells->at[0] =
        (RlTextLine){text.text, (size_t)(words.at[in_name - 1].text - text.text) + words.at[in_name - 1].length};
    cells->at[columns - 1] = words.at[words.count - 1];
    return true;
}

static void append_metric(const State *state, RlTextLine name, RlTextLine unit, RlTextLine value, GString *out)
{
    g_string_append(out, state->launch);
    rl_text_append_cell(out, name);
    rl_text_append_cell(out, unit);
    rl_text_append_cell(out, value);
}

/* False unless the line has the GPU's name, or the rest of it. */
static bool rewrite_gpu_name(State *state, RlTextLine text, GString *out)
{
    RlTextCells words;
    rl_text_split(text, 1, 2, &words);
    if (words.count == 2 && rl_text_starts_with(text, rl_gpu_name_metric)) {
        rl_text_copy(state->gpu, sizeof state->gpu, words.at[1]);
    } else if (*state->gpu && text.length > 0 && !rl_text_has(text, "__") && *text.text != '-') {
        const size_t length = strlen(state->gpu);
        g_snprintf(state->gpu + length, sizeof state->gpu - length, " %.*s", (int)text.length, text.text);
    } else {
        *state->gpu = '\0';
        return false;
    }
    append_metric(state, rl_text_of(rl_gpu_name_metric), rl_text_of(""), rl_text_of(state->gpu), out);
    return true;
}

static void rewrite_metric(const State *state, RlTextLine line, RlTextLine text, GString *out)
{
    const int columns = state->is_summary ? SUMMARY_COLUMNS : LAUNCH_COLUMNS;
    RlTextCells cells;
    const bool is_aligned = state->rule.count == columns && rl_text_split_by_rule(line, &state->rule, &cells) &&
                            !rl_text_is_numeric(cells.at[1]);
    if ((is_aligned || split_from_right(text, columns, &cells)) && rl_text_is_numeric(cells.at[columns - 1]))
        append_metric(state, cells.at[0], cells.at[1], cells.at[columns - 1], out);
}

static bool rewrite(void *data, RlTextLine line, GString *out, G_GNUC_UNUSED GError **error)
{
    const RlTextReader *reader = data;
    State *state = reader->state;
    const RlTextLine text = rl_text_trim(line);
    if (rl_text_starts_with(text, "[") && rl_text_has(text, "@")) {
        g_autofree char *copy = g_strndup(text.text, text.length);
        g_autofree char *program = rl_regex_find(reader->regexes, "\\A\\[\\d+\\] ([^@]+)@", copy);
        g_strlcpy(state->program, program ? program : "", sizeof state->program);
    } else if (rl_text_has(text, ", ") && ((rl_text_has(text, ", Context ") && rl_text_has(text, ", Stream ")) ||
                                           (rl_text_has(text, ", Device ") && rl_text_has(text, "nvocation")))) {
        start_launch(reader, text, out);
    } else if (rl_text_starts_with(text, "==PROF== Connected")) {
        /* The next run's own output follows. */
        *state->launch = '\0';
        state->launches = 0;
        g_string_append_len(out, text.text, (gssize)text.length);
    } else if (*state->launch && !rewrite_gpu_name(state, text, out) && !rl_text_read_rule(line, &state->rule)) {
        rewrite_metric(state, line, text, out);
    }
    rl_text_copy(state->previous, sizeof state->previous, text);
    return true;
}

const RlTextForm rl_text_nsight = {
    .signature = ", Context \\d+, Stream \\d|, Device \\d+, (?:CC [\\d.]+, )?(?:Invocations \\d|\\d+ invocation)",
    .state_size = sizeof(State),
    .rewrite = rewrite,
};
