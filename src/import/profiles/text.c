#include "import/profiles/text.h"

#include "import/row.h"

char *rl_text_plain(RlRegexes *regexes, RlTextLine text)
{
    if (!memchr(text.text, '\033', text.length) && !memchr(text.text, 0xa0, text.length))
        return NULL;
    g_autofree char *respaced = rl_without_hard_spaces(text);
    return g_regex_replace_literal(rl_regex(regexes, "\\e\\[[\\d;]{0,32}m"), respaced, -1, 0, "", 0, NULL);
}

bool rl_text_rewrite(void *data, RlTextLine line, GString *out, GError **error)
{
    const RlTextReader *reader = data;
    g_autofree char *plain = rl_text_plain(reader->regexes, line);
    return reader->rewrite(data, plain ? rl_text_of(plain) : line, out, error);
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static RlTextLine strip(RlTextLine text)
{
    for (; text.length > 0 && is_blank(*text.text); text.length--)
        text.text++;
    while (text.length > 0 && is_blank(text.text[text.length - 1]))
        text.length--;
    return text;
}

static RlTextLine after(RlTextLine text, size_t skipped)
{
    skipped = MIN(skipped, text.length);
    return (RlTextLine){text.text + skipped, text.length - skipped};
}

RlTextLine rl_text_trim(RlTextLine line)
{
    static const char *const marks[] = {">", "//", "* ", "\xef\xbb\xbf", "#"};
    line = strip(line);
    /* "# SMs" is a metric. */
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        while (rl_text_starts_with(line, marks[i]) && !rl_text_starts_with(line, "# SMs"))
            line = strip(after(line, strlen(marks[i])));
    return line;
}

static size_t cell_length(RlTextLine text, size_t gap)
{
    size_t spaces = 0;
    for (size_t i = 0; i < text.length; i++) {
        spaces = text.text[i] == ' ' ? spaces + 1 : 0;
        if (spaces == gap || text.text[i] == '\t')
            return i;
    }
    return text.length;
}

void rl_text_split(RlTextLine line, size_t gap, int most, RlTextCells *cells)
{
    line = strip(line);
    for (cells->count = 0; line.length > 0; cells->count++) {
        const size_t length = cells->count + 1 >= MIN(most, RL_TEXT_MAX_COLUMNS) ? line.length : cell_length(line, gap);
        cells->at[cells->count] = strip((RlTextLine){line.text, length});
        line = strip(after(line, length));
    }
}

bool rl_text_read_rule(RlTextLine line, RlTextRule *rule)
{
    const RlTextLine text = rl_text_trim(line);
    if (!rl_text_starts_with(text, "--") || strspn(text.text, "- \t") < text.length)
        return false;
    RlTextCells runs;
    rl_text_split(text, 1, RL_TEXT_MAX_COLUMNS, &runs);
    rule->count = runs.count;
    for (int i = 0; i < runs.count; i++) {
        rule->starts[i] = (size_t)(runs.at[i].text - line.text);
        rule->ends[i] = rule->starts[i] + runs.at[i].length;
    }
    return true;
}

bool rl_text_split_by_rule(RlTextLine line, const RlTextRule *rule, RlTextCells *cells)
{
    if (rule->count == 0 || line.length <= rule->starts[rule->count - 1] ||
        rl_text_trim(line).text < line.text + rule->starts[0])
        return false;
    for (int i = 0; i < rule->count; i++) {
        const bool is_last = i == rule->count - 1;
        const size_t end = is_last ? line.length : rule->ends[i];
        if (!is_last && strspn(line.text + end, " ") < rule->starts[i + 1] - end)
            return false;
        cells->at[i] = strip((RlTextLine){line.text + rule->starts[i], end - rule->starts[i]});
    }
    cells->count = rule->count;
    return true;
}

bool rl_text_has(RlTextLine text, const char *part)
{
    return g_strstr_len(text.text, (gssize)text.length, part) != NULL;
}

bool rl_text_starts_with(RlTextLine text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.text, start, strlen(start)) == 0;
}

void rl_text_copy(char *to, size_t size, RlTextLine text)
{
    const size_t length = MIN(text.length, size - 1);
    memcpy(to, text.text, length);
    to[length] = '\0';
}

void rl_text_append_cell(GString *out, RlTextLine cell)
{
    g_string_append(out, out->len > 0 && out->str[out->len - 1] == '"' ? ",\"" : "\"");
    for (const char *quote; (quote = memchr(cell.text, '"', cell.length));) {
        const size_t length = (size_t)(quote + 1 - cell.text);
        g_string_append_c(g_string_append_len(out, cell.text, (gssize)length), '"');
        cell = after(cell, length);
    }
    g_string_append_c(g_string_append_len(out, cell.text, (gssize)cell.length), '"');
}

void rl_text_append_cells(GString *out, const RlTextCells *cells)
{
    for (int i = 0; i < cells->count; i++)
        rl_text_append_cell(out, cells->at[i]);
}

bool rl_text_fail_row(const RlTextReader *reader, int columns, GError **error)
{
    return rl_source_fail(reader->source, error,
                          "the row does not have the %d columns of its table; copy it again, whole and with its spaces",
                          columns);
}
