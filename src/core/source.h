/* A file or a pipe as UTF-8 lines, in constant memory. */
#pragma once

#include "core/context.h"
#include "core/error.h"

/* The start of a file by which its format is known; also the longest line, and the largest file of devices. */
enum {
    RL_SOURCE_WINDOW = 8 << 20
};

typedef struct RlSource RlSource;

/* "-" is standard input. gzip is unpacked, and a byte-order mark selects UTF-8 or UTF-16. It becomes one of the
 * inputs of the context, which may be NULL. */
RlSource *rl_source_open(const RlContext *context, const char *path, GError **error);
void rl_source_free(RlSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlSource, rl_source_free)

/* What to call it in a message. */
const char *rl_source_name(const RlSource *source);

/* The text in the window that is yet to be read. It ends in a zero byte, and lasts until the next line is taken. */
const char *rl_source_ahead(const RlSource *source, size_t *length);

/* Passes over the text ahead, and reads more. Nothing is then ahead only at the end. Lines are not counted. */
bool rl_source_advance(RlSource *source, GError **error);

/* All that is yet to be read, refusing more than `limit` bytes. */
GString *rl_source_rest(RlSource *source, size_t limit, GError **error);

typedef struct {
    const char *text; /* without its line end, and without a final zero */
    size_t length;
} RlTextLine;

/* Takes a line off the text from `*at` to `end`. False where nothing is left. */
bool rl_line_take(const char **at, const char *end, RlTextLine *line);

/* False at the end, and on a failure, which sets `error`. */
bool rl_source_line(RlSource *source, RlTextLine *line, GError **error);

/* Appends what stands for `line` to `out`, with no line end. */
typedef bool RlLineRewriter(void *data, RlTextLine line, GString *out, GError **error);

/* The lines of `original`, each rewritten, under the same name and numbers. `original` and `data` must outlive it. */
RlSource *rl_source_rewrite(RlSource *original, RlLineRewriter *rewrite, void *data, GError **error);

/* An error that starts with the file and the number of the line last taken. */
bool rl_source_fail(const RlSource *source, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
