#include "workload/matrix_market.h"

#include "core/names.h"
#include "core/source.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    LAYOUT_COORDINATE,
    LAYOUT_ARRAY,
} Layout;

typedef enum {
    FIELD_PATTERN,
    FIELD_COMPLEX,
} Field;

typedef enum {
    SYMMETRY_GENERAL,
    SYMMETRY_SKEW,
} Symmetry;

/* In the order of the enums, which name only the words that need code of their own. */
static const char *const layouts[] = {"coordinate", "array", NULL};
static const char *const fields[] = {"pattern", "complex", "real", "double", "integer", "unsigned-integer", NULL};
static const char *const symmetries[] = {"general", "skew-symmetric", "symmetric", "hermitian", NULL};

enum {
    SHORT_ROW = 48, /* that an insertion sort is faster for */
    LONGEST_SHOWN = 40,
};

typedef struct {
    uint32_t row, column; /* from 0 */
} Entry;

typedef struct {
    RlSource *source;
    int layout, field, symmetry;
    uint64_t rows, columns;
    uint64_t listed; /* lines of entries that the file should have */
    Entry *entries;
    size_t count, room;
} Reader;

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Takes the next word off `rest`. It is empty where there is none. */
static inline RlTextLine take_word(RlTextLine *rest)
{
    const char *start = rest->text, *end = rest->text + rest->length;
    while (start < end && is_blank(*start))
        start++;
    const char *stop = start;
    while (stop < end && !is_blank(*stop))
        stop++;
    *rest = (RlTextLine){stop, (size_t)(end - stop)};
    return (RlTextLine){start, (size_t)(stop - start)};
}

static bool fail_word(const Reader *reader, const char *expected, RlTextLine word, GError **error)
{
    if (word.length == 0)
        return rl_source_fail(reader->source, error, "expected %s before the end of the line", expected);
    g_autofree char *shown = g_utf8_make_valid(word.text, (gssize)MIN(word.length, LONGEST_SHOWN));
    return rl_source_fail(reader->source, error, "expected %s, not '%s'", expected, shown);
}

/* A number too large for any limit stays too large. */
static inline bool take_count(const Reader *reader, RlTextLine *rest, const char *what, uint64_t *count, GError **error)
{
    RlTextLine word = take_word(rest);
    uint64_t value = 0;
    size_t digits = 0;
    for (; digits < word.length && is_digit(word.text[digits]); digits++)
        value = MIN(value, G_MAXUINT32) * 10 + (uint64_t)(word.text[digits] - '0');
    *count = value;
    return (digits > 0 && digits == word.length) || fail_word(reader, what, word, error);
}

/* Only whether a value is zero matters, and only in an array; `is_zero` is NULL otherwise. */
static bool take_values(const Reader *reader, RlTextLine *rest, bool *is_zero, GError **error)
{
    int parts = reader->field == FIELD_PATTERN ? 0 : reader->field == FIELD_COMPLEX ? 2 : 1;
    for (int part = 0; part < parts; part++) {
        RlTextLine word = take_word(rest);
        if (word.length > 0 && !is_zero && is_digit(word.text[word.text[0] == '-']))
            continue;
        char *end = NULL;
        double value = word.length > 0 ? g_ascii_strtod(word.text, &end) : 0;
        if (!end || end == word.text)
            return fail_word(reader, part ? "an imaginary part" : "a value", word, error);
        if (is_zero)
            *is_zero &= value == 0;
    }
    return true;
}

/* The next line that is neither empty nor, if `skips_comments`, a comment. False at the end too. */
static bool next_line(const Reader *reader, bool skips_comments, RlTextLine *line, GError **error)
{
    while (rl_source_line(reader->source, line, error)) {
        size_t indent = 0;
        while (indent < line->length && is_blank(line->text[indent]))
            indent++;
        if (indent < line->length && !(skips_comments && line->text[indent] == '%'))
            return true;
    }
    return false;
}

static bool take_choice(const Reader *reader, RlTextLine *rest, const char *const *names, const char *expected,
                        int *choice, GError **error)
{
    RlTextLine word = take_word(rest);
    g_autofree char *text = g_strndup(word.text, word.length);
    *choice = rl_name_find(text, names);
    return *choice >= 0 || fail_word(reader, expected, word, error);
}

static bool read_banner(Reader *reader, GError **error)
{
    static const char *const banners[] = {"%%MatrixMarket", "%MatrixMarket", NULL}, *const objects[] = {"matrix", NULL};
    const char *name = rl_source_name(reader->source);
    RlTextLine line = {"", 0};
    int unused;
    if (!next_line(reader, false, &line, error) && *error)
        return false;
    if (g_str_has_prefix(line.text, "PK\3\4"))
        return rl_fail(error, RL_ERROR_INPUT, "%s is compressed; unpack it, and name the .mtx file inside", name);
    if (!take_choice(reader, &line, banners, "", &unused, NULL))
        return rl_fail(error, RL_ERROR_INPUT,
                       "%s is not a Matrix Market file, which starts like '%%%%MatrixMarket matrix coordinate real "
                       "general'",
                       name);
    return take_choice(reader, &line, objects, "'matrix'", &unused, error) &&
           take_choice(reader, &line, layouts, "coordinate or array", &reader->layout, error) &&
           take_choice(reader, &line, fields, "real, integer, complex or pattern", &reader->field, error) &&
           take_choice(reader, &line, symmetries, "general, symmetric, skew-symmetric or hermitian", &reader->symmetry,
                       error) &&
           (reader->layout != LAYOUT_ARRAY || reader->field != FIELD_PATTERN ||
            rl_source_fail(reader->source, error, "an array lists values, so it cannot be a pattern"));
}

static bool fail_limit(const Reader *reader, int limit, const char *what, GError **error)
{
    return rl_source_fail(reader->source, error,
                          "more than the limit of %d million %s; give 'rows' and 'nonzeros' in place of the file",
                          limit / 1000000, what);
}

static bool read_sizes(Reader *reader, GError **error)
{
    RlTextLine line;
    if (!next_line(reader, true, &line, error))
        return !*error && rl_source_fail(reader->source, error, "the file ends before the matrix's size");
    if (!take_count(reader, &line, "the number of rows", &reader->rows, error) ||
        !take_count(reader, &line, "the number of columns", &reader->columns, error) ||
        (reader->layout == LAYOUT_COORDINATE &&
         !take_count(reader, &line, "the number of entries", &reader->listed, error)))
        return false;
    if (MAX(reader->rows, reader->columns) > RL_MAX_MATRIX_SIDE)
        return fail_limit(reader, RL_MAX_MATRIX_SIDE, "rows or columns", error);
    if (reader->symmetry != SYMMETRY_GENERAL && reader->rows != reader->columns)
        return rl_source_fail(reader->source, error, "a %s matrix must be square", symmetries[reader->symmetry]);
    if (reader->layout == LAYOUT_ARRAY) {
        uint64_t cells = reader->rows * reader->columns, below = (cells - reader->rows) / 2;
        reader->listed = reader->symmetry == SYMMETRY_GENERAL ? cells
                         : reader->symmetry == SYMMETRY_SKEW  ? below
                                                              : below + reader->rows;
    }
    return reader->listed <= RL_MAX_MATRIX_ENTRIES || fail_limit(reader, RL_MAX_MATRIX_ENTRIES, "entries", error);
}

/* With its mirror image, if it has one. Memory grows with what the file holds, not with what it announces. */
static bool add_entry(Reader *reader, Entry entry, GError **error)
{
    if (reader->count + 2 > reader->room) {
        Entry *more = g_try_renew(Entry, reader->entries, 2 * reader->room + 2);
        if (!more)
            return rl_source_fail(reader->source, error, "too little memory for the matrix");
        reader->entries = more;
        reader->room = 2 * reader->room + 2;
    }
    reader->entries[reader->count++] = entry;
    if (reader->symmetry != SYMMETRY_GENERAL && entry.row != entry.column)
        reader->entries[reader->count++] = (Entry){entry.column, entry.row};
    return reader->count <= RL_MAX_MATRIX_ENTRIES || fail_limit(reader, RL_MAX_MATRIX_ENTRIES, "entries", error);
}

static bool read_coordinates(Reader *reader, RlTextLine line, GError **error)
{
    uint64_t row, column;
    if (!take_count(reader, &line, "a row's number", &row, error) ||
        !take_count(reader, &line, "a column's number", &column, error) || !take_values(reader, &line, NULL, error))
        return false;
    if (row < 1 || row > reader->rows || column < 1 || column > reader->columns)
        return rl_source_fail(reader->source, error,
                              "the entry lies outside rows 1 to %" G_GUINT64_FORMAT
                              " and columns 1 to %" G_GUINT64_FORMAT,
                              reader->rows, reader->columns);
    return add_entry(reader, (Entry){(uint32_t)row - 1, (uint32_t)column - 1}, error);
}

/* An array runs down each column: from the top, or from the diagonal or just below it if the rest is implied. */
static Entry top_of_column(const Reader *reader, uint32_t column)
{
    return (Entry){reader->symmetry == SYMMETRY_GENERAL ? 0 : column + (reader->symmetry == SYMMETRY_SKEW), column};
}

static bool read_cell(Reader *reader, RlTextLine line, Entry *place, GError **error)
{
    bool is_zero = true;
    if (!take_values(reader, &line, &is_zero, error) || (!is_zero && !add_entry(reader, *place, error)))
        return false;
    if (++place->row == reader->rows)
        *place = top_of_column(reader, place->column + 1);
    return true;
}

static bool read_entries(Reader *reader, GError **error)
{
    Entry place = top_of_column(reader, 0);
    uint64_t seen = 0;
    for (RlTextLine line; next_line(reader, true, &line, error); seen++) {
        if (seen == reader->listed)
            return rl_source_fail(reader->source, error,
                                  "more entries than the %" G_GUINT64_FORMAT " that the size line announces", seen);
        if (reader->layout == LAYOUT_ARRAY ? !read_cell(reader, line, &place, error)
                                           : !read_coordinates(reader, line, error))
            return false;
    }
    if (*error)
        return false;
    if (seen < reader->listed)
        return rl_source_fail(reader->source, error,
                              "the file ends after %" G_GUINT64_FORMAT " of its %" G_GUINT64_FORMAT " entries", seen,
                              reader->listed);
    return reader->count > 0 || rl_source_fail(reader->source, error, "the matrix has no nonzeros");
}

static int by_column(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Most files list their entries so that each row is in order already. */
static void sort_row(uint32_t *columns, uint32_t length)
{
    for (uint32_t i = 1; i < length; i++) {
        uint32_t column = columns[i], place = i;
        if (length > SHORT_ROW && columns[i - 1] > column) {
            qsort(columns, length, sizeof *columns, by_column);
            return;
        }
        for (; place > 0 && columns[place - 1] > column; place--)
            columns[place] = columns[place - 1];
        columns[place] = column;
    }
}

/* Sorts each row and drops its repeats. `starts` holds the rows' ends at first. Returns the entries left. */
static uint32_t tidy_rows(uint32_t rows, uint32_t *starts, uint32_t *indices)
{
    uint32_t kept = 0;
    for (uint32_t row = 0, next = 0; row < rows; row++) {
        uint32_t end = starts[row];
        starts[row] = kept;
        sort_row(indices + next, end - next);
        for (; next < end; next++)
            if (kept == starts[row] || indices[kept - 1] != indices[next])
                indices[kept++] = indices[next];
    }
    return starts[rows] = kept;
}

static const RlSparseMatrix *compress(const Reader *reader, RlYaml *memory)
{
    uint32_t rows = (uint32_t)reader->rows, *starts = rl_yaml_allocate(memory, ((size_t)rows + 1) * sizeof *starts);
    uint32_t *indices = rl_yaml_allocate(memory, reader->count * sizeof *indices);
    for (size_t i = 0; i < reader->count; i++)
        starts[reader->entries[i].row + 1]++;
    for (uint32_t row = 0; row < rows; row++)
        starts[row + 1] += starts[row];
    for (size_t i = 0; i < reader->count; i++)
        indices[starts[reader->entries[i].row]++] = reader->entries[i].column;
    RlSparseMatrix *matrix = rl_yaml_allocate(memory, sizeof *matrix);
    *matrix = (RlSparseMatrix){.rows = rows,
                               .columns = (uint32_t)reader->columns,
                               .nonzeros = tidy_rows(rows, starts, indices),
                               .is_complex = reader->field == FIELD_COMPLEX,
                               .starts = starts,
                               .indices = indices};
    rl_sparse_matrix_summarise(matrix);
    return matrix;
}

bool rl_matrix_market_is_named(G_GNUC_UNUSED const RlContext *context, const char *word)
{
    g_autofree char *lower = g_ascii_strdown(word, -1);
    return g_str_has_suffix(lower, ".mtx") || g_str_has_suffix(lower, ".mtx.gz");
}

const void *rl_matrix_market_read(const RlScope *scope, const char *path, GError **error)
{
    g_autoptr(RlSource) source = rl_source_open(scope->context, path, error);
    if (!source)
        return NULL;
    Reader reader = {.source = source};
    GError *failure = NULL; /* which tells a failure from the end of the file, even if `error` is NULL */
    bool is_read = read_banner(&reader, &failure) && read_sizes(&reader, &failure) && read_entries(&reader, &failure);
    const RlSparseMatrix *matrix = is_read ? compress(&reader, scope->memory) : NULL;
    g_free(reader.entries);
    if (failure)
        g_propagate_error(error, failure);
    return matrix;
}
