/* Tables that a profiler prints for people. Each line is rewritten as a line of the profiler's CSV, or as an empty one,
 * so that both forms have one reader. */
#pragma once

#include "import/format.h"

#include <string.h>

enum {
    RL_TEXT_MAX_COLUMNS = 256
};

typedef struct {
    RlTextLine at[RL_TEXT_MAX_COLUMNS];
    int count;
} RlTextCells;

/* Where the columns lie in a line, by the rule of dashes over them. */
typedef struct {
    size_t starts[RL_TEXT_MAX_COLUMNS], ends[RL_TEXT_MAX_COLUMNS];
    int count;
} RlTextRule;

typedef struct {
    RlRegexes *regexes;
    const RlSource *source;
    RlLineRewriter *rewrite; /* the form's */
    void *state;             /* the form's own; it starts as zeros */
} RlTextReader;

/* A copy without a terminal's colours and a web page's no-break spaces, or NULL where there are none. */
char *rl_text_plain(RlRegexes *regexes, RlTextLine text);

/* Gives an RlTextReader's `rewrite` the plain line. */
RlLineRewriter rl_text_rewrite;

typedef struct {
    const char *signature; /* a regular expression that recognises it */
    size_t state_size;
    RlLineRewriter *rewrite; /* its data is an RlTextReader */
} RlTextForm;

extern const RlTextForm rl_text_nsight, rl_text_nsys, rl_text_nvprof;

/* Without the spaces round it, nor the marks of a quotation or a comment before it. */
RlTextLine rl_text_trim(RlTextLine line);

/* Splits at tabs and at runs of `gap` spaces or more. The last of `most` cells takes the rest of the line. */
void rl_text_split(RlTextLine line, size_t gap, int most, RlTextCells *cells);

/* False, with `rule` unchanged, unless the line is runs of dashes. */
bool rl_text_read_rule(RlTextLine line, RlTextRule *rule);

/* False unless the line has spaces between the rule's columns. The last cell takes the rest of the line. */
bool rl_text_split_by_rule(RlTextLine line, const RlTextRule *rule, RlTextCells *cells);

bool rl_text_has(RlTextLine text, const char *part);

bool rl_text_starts_with(RlTextLine text, const char *start);

static inline bool rl_text_is_numeric(RlTextLine text)
{
    return text.length > 0 && g_ascii_isdigit(*text.text);
}

/* Cuts it to fit in `size` bytes, with its final zero. */
void rl_text_copy(char *to, size_t size, RlTextLine text);

static inline RlTextLine rl_text_of(const char *text)
{
    return (RlTextLine){text, strlen(text)};
}

/* Adds cells to the line of CSV that `out` ends in. */
void rl_text_append_cell(GString *out, RlTextLine cell);
void rl_text_append_cells(GString *out, const RlTextCells *cells);

/* The error for a row that does not have the `columns` of its table. */
bool rl_text_fail_row(const RlTextReader *reader, int columns, GError **error);
