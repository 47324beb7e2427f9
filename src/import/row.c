#include "import/row.h"

#include <string.h>

enum {
    MOST_LINES = 32
};

void rl_csv_row_init(RlCsvRow *row)
{
    *row = (RlCsvRow){.text = g_string_new(NULL), .starts = g_array_new(FALSE, FALSE, sizeof(guint))};
    csv_init(&row->parser, 0);
    csv_set_blk_size(&row->parser, 1 << 16);
}

void rl_csv_row_clear(RlCsvRow *row)
{
    csv_free(&row->parser);
    g_string_free(row->text, TRUE);
    g_array_unref(row->starts);
}

/* rl_csv_row_split() has made room. */
static void add_cell(void *cell, size_t length, void *data)
{
    RlCsvRow *row = data;
    const char *text = cell ? cell : "";
    for (; length > 0 && *text == ' '; length--)
        text++;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    g_array_index(row->starts, guint, row->starts->len++) = (guint)row->text->len;
    memcpy(row->text->str + row->text->len, text, length);
    row->text->len += length;
    row->text->str[row->text->len++] = '\0';
}

static int is_space(unsigned char letter)
{
    return letter == ' ';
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
    csv_set_delim(&row->parser, (unsigned char)delimiter);
    csv_set_space_func(&row->parser, delimiter == '\t' ? is_space : NULL);
    csv_set_opts(&row->parser, 0);
    csv_parse(&row->parser, line.text, line.length, add_cell, NULL, row);
    csv_set_opts(&row->parser, CSV_STRICT | CSV_STRICT_FINI);
    row->unclosed = csv_fini(&row->parser, add_cell, NULL, row) != 0;
    csv_set_opts(&row->parser, 0);
    if (row->unclosed)
        csv_fini(&row->parser, add_cell, NULL, row);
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
