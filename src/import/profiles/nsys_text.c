/* The tables of `nsys stats` and `nsys profile --stats=true`: a line of titles, a rule of dashes, and rows. */
#include "import/profiles/text.h"

typedef struct {
    char previous[1024]; /* the last line, which may turn out to be titles */
    RlTextRule rule;     /* without columns outside a table of ours */
    bool follows_row;
} State;

static bool is_trace_or_summary(const RlTextCells *titles)
{
    return titles->count > 2 &&
           (rl_text_starts_with(titles->at[0], "Time") || rl_text_starts_with(titles->at[0], "Total") ||
            rl_text_starts_with(titles->at[0], "Start"));
}

static void start_table(State *state, GString *out)
{
    RlTextCells titles;
    rl_text_split(rl_text_trim(rl_text_of(state->previous)), 2, RL_TEXT_MAX_COLUMNS, &titles);
    state->follows_row = true;
    if (titles.count == state->rule.count && is_trace_or_summary(&titles))
        rl_text_append_cells(out, &titles);
    else
        state->rule.count = 0;
}

/* A pasted row may have lost its alignment, or its runs of spaces. */
static bool split_row(const State *state, RlTextLine line, RlTextCells *cells)
{
    const int columns = state->rule.count;
    if (rl_text_split_by_rule(line, &state->rule, cells) && rl_text_is_numeric(cells->at[1]))
        return true;
    rl_text_split(rl_text_trim(line), 2, columns, cells);
    if (cells->count == columns)
        return rl_text_is_numeric(cells->at[1]);
    rl_text_split(rl_text_trim(line), 1, columns, cells);
    return cells->count == columns && rl_text_is_numeric(cells->at[1]) && rl_text_is_numeric(cells->at[columns - 2]);
}

static bool starts_with_two_numbers(RlTextLine line)
{
    RlTextCells words;
    rl_text_split(line, 1, 2, &words);
    return words.count == 2 && rl_text_is_numeric(words.at[0]) && rl_text_is_numeric(words.at[1]);
}

static bool rewrite(void *data, RlTextLine line, GString *out, GError **error)
{
    const RlTextReader *reader = data;
    State *state = reader->state;
    const RlTextLine text = rl_text_trim(line);
    if (rl_text_read_rule(line, &state->rule)) {
        start_table(state, out);
        return true;
    }
    if (state->rule.count > 0 && rl_text_is_numeric(text)) {
        RlTextCells cells;
        const bool fits = split_row(state, line, &cells);
        if (fits)
            rl_text_append_cells(out, &cells);
        else if (state->follows_row && starts_with_two_numbers(text))
            return rl_text_fail_row(reader, state->rule.count, error);
        state->follows_row = fits;
        return true;
    }
    state->follows_row = false;
    if (text.length > 0)
        rl_text_copy(state->previous, sizeof state->previous, text);
    /* Two tables with the same titles are of two profiles. */
    if (rl_text_starts_with(text, "Time") || rl_text_starts_with(text, "Total") || rl_text_starts_with(text, "Start"))
        g_string_append(out,
                        rl_text_has(text, "Name") || rl_text_has(text, "Operation") ? "\"Start\",\"Duration\"" : "");
    return true;
}

const RlTextForm rl_text_nsys = {
    .signature = "(?:Total Time(?: ?\\(\\S+\\))?\\h+(?:Instances|Count|Operations)|CorrId\\h+GrdX|"
                 "Total(?: \\(\\w+\\))?\\h+(?:Count|Operations)\\h+Av)[^\\r\\n]{0,500}\\s+[>#/* \\t]*---",
    .state_size = sizeof(State),
    .rewrite = rewrite,
};
