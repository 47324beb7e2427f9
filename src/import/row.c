#include "import/row.h"

#include <string.h>

enum {
    MOST_LINES = 32
};

void rl_csv_row_init(RlCsvRow *row)
{
    *row = (RlCsvRow){.text = g_string_new(NULL), .starts = g_array_new(FALSE, FALSE, sizeof(guint))};
}

void rl_csv_row_clear(RlCsvRow *row)
{
    g_string_free(row->text, TRUE);
    g_array_unref(row->starts);
}

static bool is_padding(char letter, char delimiter)
{
    return letter != delimiter && (letter == ' ' || letter == '\t');
}

static const char *after_padding(const char *at, const char *end, char delimiter)
{
    while (at < end && is_padding(*at, delimiter))
        at++;
    return at;
}

/* Copies the text after an opening quote, and returns where the cell ends. Only a quote that ends the cell closes it,
 * since tools leave others undoubled. */
static const char *copy_quoted(RlCsvRow *row, const char *at, const char *end, char delimiter)
{
    for (; at < end; at++) {
        if (*at == '"') {
            const char *next = after_padding(at + 1, end, delimiter);
            if (next == end || *next == delimiter)
                return next;
            at += at[1] == '"';
        }
        row->text->str[row->text->len++] = *at;
    }
    row->unclosed = true;
    return end;
}

static const char *copy_plain(RlCsvRow *row, const char *at, const char *end, char delimiter)
{
    const char *next = memchr(at, delimiter, (size_t)(end - at)), *last = next ? next : end;
    while (last > at && is_padding(last[-1], delimiter))
        last--;
    memcpy(row->text->str + row->text->len, at, (size_t)(last - at));
    row->text->len += (size_t)(last - at);
    return next ? next : end;
}

/* Returns where the cell ends. rl_csv_row_split() has made room. */
static const char *add_cell(RlCsvRow *row, const char *at, const char *end, char delimiter)
{
    GString *text = row->text;
    size_t start = text->len;
    at = after_padding(at, end, delimiter);
    at = at < end && *at == '"' ? copy_quoted(row, at + 1, end, delimiter) : copy_plain(row, at, end, delimiter);
    while (start < text->len && text->str[start] == ' ')
        start++;
    while (text->len > start && text->str[text->len - 1] == ' ')
        text->len--;
    text->str[text->len++] = '\0';
    g_array_index(row->starts, guint, row->starts->len++) = (guint)start;
    return at;
}

char *rl_without_hard_spaces(RlTextLine line)
{
    g_autofree char *text = g_strndup(line.text, line.length);
    g_auto(GStrv) parts = g_strsplit(text, "\u00a0", -1);
    return g_strjoinv(" ", parts);
}

void rl_csv_row_split(RlCsvRow *row, RlTextLine line, char delimiter)
{
    g_autofree char *respaced = memchr(line.text, 0xa0, line.length) ? rl_without_hard_spaces(line) : NULL;
    if (respaced)
        line = (RlTextLine){respaced, strlen(respaced)};
    g_string_set_size(row->text, line.length + 1);
    g_array_set_size(row->starts, (guint)line.length + 1);
    row->text->len = row->starts->len = 0;
    row->unclosed = false;
    const char *at = line.text, *end = at + line.length;
    if (after_padding(at, end, delimiter) == end)
        return;
    while ((at = add_cell(row, at, end, delimiter)) < end)
        at++;
}

bool rl_title_equal(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a && !g_ascii_isalnum(*a))
            a++;
        while (*b && !g_ascii_isalnum(*b))
            b++;
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return *a == *b;
    }
}

int rl_csv_row_find(const RlCsvRow *row, const char *const *titles)
{
    for (; titles && *titles; titles++)
        for (int column = 0; column < rl_csv_row_count(row); column++)
            if (rl_title_equal(rl_csv_row_cell(row, column), *titles))
                return column;
    return -1;
}

char rl_csv_row_split_header(RlCsvRow *row, RlTextLine line, bool (*is_header)(const RlCsvRow *row))
{
    /* A line of YAML is a comment or has ": ", and no title does. */
    if (line.length == 0 || line.text[0] == '#' || g_strstr_len(line.text, (gssize)line.length, ": "))
        return 0;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        if (!memchr(line.text, *delimiter, line.length))
            continue;
        rl_csv_row_split(row, line, *delimiter);
        if (is_header(row))
            return *delimiter;
    }
    return 0;
}

bool rl_csv_row_read(RlCsvRow *row, RlSource *source, RlTextLine line, char delimiter, GError **error)
{
    rl_csv_row_split(row, line, delimiter);
    g_autoptr(GString) joined = row->unclosed ? g_string_new_len(line.text, (gssize)line.length) : NULL;
    for (int lines = 1; row->unclosed; lines++) {
        size_t ahead;
        rl_source_ahead(source, &ahead);
        if (ahead == 0)
            return true;
        if (lines == MOST_LINES || joined->len > RL_SOURCE_WINDOW)
            return rl_source_fail(source, error, "a quote that opens %d lines earlier is not closed", lines - 1);
        if (!rl_source_line(source, &line, error))
            return false;
        g_string_append_len(g_string_append_c(joined, ' '), line.text, (gssize)line.length);
        rl_csv_row_split(row, (RlTextLine){joined->str, joined->len}, delimiter);
    }
    return true;
}
