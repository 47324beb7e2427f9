#include "core/source.h"

#include "core/inputs.h"
#include "os/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum {
    CHUNK = 1 << 16
};

typedef struct {
    z_stream stream;
    bool is_complete; /* at the end of a member, of which a file may have several */
    unsigned char packed[CHUNK];
} Gzip;

struct RlSource {
    char *name;
    FILE *file;
    Gzip *gzip;         /* or NULL */
    RlSource *original; /* in place of the file, or NULL */
    RlLineRewriter *rewrite;
    void *rewriter_data;
    bool is_utf16, is_big_endian;
    char raw[CHUNK]; /* read and not yet decoded */
    size_t raw_length;
    GString *window;
    size_t position; /* in the window */
    size_t line;
    bool ended;
};

/* Zero bytes become spaces, so that the text can be searched as one string. */
static void append(RlSource *source, char *text, size_t length)
{
    for (char *zero = text; (zero = memchr(zero, 0, length - (size_t)(zero - text)));)
        *zero = ' ';
    g_string_append_len(source->window, text, (gssize)length);
}

static bool decode(RlSource *source, GError **error)
{
    if (!source->is_utf16) {
        append(source, source->raw, source->raw_length);
        source->raw_length = 0;
        return true;
    }
    gunichar2 units[CHUNK / 2];
    glong count = (glong)source->raw_length / 2, used = 0, length = 0;
    memcpy(units, source->raw, source->raw_length);
    for (glong i = 0; i < count; i++)
        units[i] = !units[i] ? ' ' : source->is_big_endian ? GUINT16_FROM_BE(units[i]) : GUINT16_FROM_LE(units[i]);
    /* Not iconv, whose modules a static program cannot load. It leaves half a character for the next chunk. */
    g_autofree char *text = g_utf16_to_utf8(units, count, &used, &length, NULL);
    if (!text || used < count - 1)
        return rl_fail(error, RL_ERROR_INPUT, "%s starts as UTF-16 and does not go on so", source->name);
    source->raw_length -= 2 * (size_t)used;
    memmove(source->raw, source->raw + 2 * used, source->raw_length);
    append(source, text, (size_t)length);
    return true;
}

static bool unpack_chunk(RlSource *source, GError **error)
{
    Gzip *gzip = source->gzip;
    z_stream *stream = &gzip->stream;
    stream->next_out = (Bytef *)source->raw + source->raw_length;
    stream->avail_out = (uInt)(CHUNK - source->raw_length);
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0) {
            stream->next_in = gzip->packed;
            stream->avail_in = (uInt)fread(gzip->packed, 1, CHUNK, source->file);
        }
        source->ended = stream->avail_in == 0 && gzip->is_complete;
        if (source->ended)
            break;
        const int status = inflate(stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return rl_fail(error, RL_ERROR_INPUT, "%s is a gzip file that is %s", source->name,
                           status == Z_BUF_ERROR ? "cut short" : "damaged");
        gzip->is_complete = status == Z_STREAM_END;
        if (gzip->is_complete)
            inflateReset(stream);
    }
    source->raw_length = CHUNK - stream->avail_out;
    return true;
}

/* What has been read so far is the start of the packed data. */
static bool start_unpacking(RlSource *source, GError **error)
{
    const int with_gzip_header = 16;
    Gzip *gzip = source->gzip = g_new0(Gzip, 1);
    gzip->stream.next_in = memcpy(gzip->packed, source->raw, source->raw_length);
    gzip->stream.avail_in = (uInt)source->raw_length;
    source->raw_length = 0;
    if (inflateInit2(&gzip->stream, MAX_WBITS + with_gzip_header) != Z_OK)
        return rl_fail(error, RL_ERROR_INPUT, "cannot unpack %s", source->name);
    return unpack_chunk(source, error);
}

static bool read_chunk(RlSource *source, GError **error)
{
    if (source->gzip)
        return unpack_chunk(source, error);
    source->raw_length += fread(source->raw + source->raw_length, 1, CHUNK - source->raw_length, source->file);
    source->ended = feof(source->file);
    return !ferror(source->file) ||
           rl_fail(error, RL_ERROR_INPUT, "cannot read %s: %s", source->name, g_strerror(errno));
}

static bool rewrite_line(RlSource *source, GError **error)
{
    RlTextLine line = {0};
    GError *failure = NULL;
    source->ended = !rl_source_line(source->original, &line, &failure);
    if (failure)
        g_propagate_error(error, failure);
    if (source->ended)
        return !failure;
    const bool rewritten = source->rewrite(source->rewriter_data, line, source->window, error);
    g_string_append_c(source->window, '\n');
    return rewritten;
}

static bool fill(RlSource *source, size_t wanted, GError **error)
{
    g_string_erase(source->window, 0, (gssize)source->position);
    source->position = 0;
    while (!source->ended && source->window->len < wanted)
        if (source->original ? !rewrite_line(source, error) : !read_chunk(source, error) || !decode(source, error))
            return false;
    return true;
}

RlSource *rl_source_open(const RlContext *context, const char *path, GError **error)
{
    if (context)
        rl_inputs_add(context, path);
    const bool is_stdin = strcmp(path, "-") == 0;
    g_autoptr(RlSource) source = g_new0(RlSource, 1);
    source->name = g_strdup(is_stdin ? "standard input" : path);
    source->window = g_string_new(NULL);
    source->file = is_stdin ? stdin : rl_os_file_open(path, false);
    if (!source->file) {
        rl_fail(error, RL_ERROR_INPUT, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!read_chunk(source, error) || (memcmp(source->raw, "\x1f\x8b", 2) == 0 && !start_unpacking(source, error)))
        return NULL;
    source->is_big_endian = memcmp(source->raw, "\xfe\xff", 2) == 0;
    source->is_utf16 = source->is_big_endian || memcmp(source->raw, "\xff\xfe", 2) == 0;
    if (!decode(source, error))
        return NULL;
    source->position = g_str_has_prefix(source->window->str, "\xef\xbb\xbf") ? 3 : 0;
    return fill(source, RL_SOURCE_WINDOW, error) ? g_steal_pointer(&source) : NULL;
}

RlSource *rl_source_rewrite(RlSource *original, RlLineRewriter *rewrite, void *data, GError **error)
{
    g_autoptr(RlSource) source = g_new0(RlSource, 1);
    source->name = g_strdup(original->name);
    source->window = g_string_new(NULL);
    source->original = original;
    source->rewrite = rewrite;
    source->rewriter_data = data;
    return fill(source, RL_SOURCE_WINDOW, error) ? g_steal_pointer(&source) : NULL;
}

void rl_source_free(RlSource *source)
{
    if (source->gzip)
        inflateEnd(&source->gzip->stream);
    g_free(source->gzip);
    if (source->file && source->file != stdin)
        fclose(source->file);
    g_string_free(source->window, TRUE);
    g_free(source->name);
    g_free(source);
}

const char *rl_source_name(const RlSource *source)
{
    return source->name;
}

const char *rl_source_ahead(const RlSource *source, size_t *length)
{
    *length = source->window->len - source->position;
    return source->window->str + source->position;
}

bool rl_source_advance(RlSource *source, GError **error)
{
    source->position = source->window->len;
    return fill(source, CHUNK, error);
}

GString *rl_source_rest(RlSource *source, size_t limit, GError **error)
{
    if (!fill(source, limit, error))
        return NULL;
    if (source->window->len >= limit) {
        rl_fail(error, RL_ERROR_INPUT, "%s is larger than the limit of %zu MiB", source->name, limit >> 20);
        return NULL;
    }
    GString *text = source->window;
    source->window = g_string_new(NULL);
    return text;
}

bool rl_line_take(const char **at, const char *end, RlTextLine *line)
{
    if (*at >= end)
        return false;
    *line = (RlTextLine){*at, strcspn(*at, "\r\n")};
    *at += line->length;
    if (*at < end)
        *at += 1 + ((*at)[0] == '\r' && (*at)[1] == '\n');
    return true;
}

bool rl_source_line(RlSource *source, RlTextLine *line, GError **error)
{
    for (bool refilled = false;; refilled = true) {
        const char *at = source->window->str + source->position, *end = source->window->str + source->window->len;
        const bool taken = rl_line_take(&at, end, line);
        /* A line that reaches the window's end may go on, if only with the second half of its CRLF. */
        if (at < end || source->ended) {
            source->position = (size_t)(at - source->window->str);
            source->line += taken;
            return taken;
        }
        if (refilled) {
            source->line++;
            return rl_source_fail(source, error, "the line is longer than the limit of %d MiB", RL_SOURCE_WINDOW >> 20);
        }
        if (!fill(source, RL_SOURCE_WINDOW, error))
            return false;
    }
}

bool rl_source_fail(const RlSource *source, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return rl_fail(error, RL_ERROR_INPUT, "%s:%zu: %s", source->name, source->line, message);
}
