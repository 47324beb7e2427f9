#include "network/onnx/decoder.h"

#include <string.h>

enum {
    SHORTEST_SEEK = 4096 /* bytes; fewer are in the file's buffer */
};

bool rl_decoder_refuse(RlDecoder *decoder, const char *what, int limit)
{
    decoder->limit = rl_keep_printf(decoder->memory, "%d %s", limit, what);
    return false;
}

static bool may_read(RlDecoder *decoder, size_t count)
{
    return count <= RL_ONNX_MOST_BYTES - decoder->bytes ||
           rl_decoder_refuse(decoder, "MiB beside its weights", RL_ONNX_MOST_BYTES >> 20);
}

static bool read_file(pb_istream_t *stream, pb_byte_t *buffer, size_t count)
{
    RlDecoder *decoder = stream->state;
    if (!may_read(decoder, count))
        return false;
    decoder->bytes += count;
    return fread(buffer, 1, count, decoder->file) == count;
}

pb_istream_t rl_decoder_stream(RlDecoder *decoder, size_t size)
{
    return (pb_istream_t){.callback = read_file, .state = decoder, .bytes_left = size};
}

bool rl_decode_field(pb_istream_t *stream, G_GNUC_UNUSED const pb_field_t *field, void **argument)
{
    const RlField *target = *argument;
    return target->read(target->decoder, stream, target->place);
}

bool rl_decoder_add(RlDecoder *decoder, RlList *list, const void *item)
{
    rl_list_add(decoder->memory, list, item);
    return ++decoder->entries <= RL_ONNX_MOST_ENTRIES ||
           rl_decoder_refuse(decoder, "names, attributes and tensors", RL_ONNX_MOST_ENTRIES);
}

bool rl_decode_nothing(RlDecoder *decoder, pb_istream_t *stream, G_GNUC_UNUSED void *place)
{
    size_t count = stream->bytes_left;
    if (count < SHORTEST_SEEK) {
        pb_byte_t ignored[SHORTEST_SEEK];
        return pb_read(stream, ignored, count);
    }
    stream->bytes_left = 0;
    return fseeko(decoder->file, (off_t)count, SEEK_CUR) == 0;
}

bool rl_decode_text(RlDecoder *decoder, pb_istream_t *stream, void *place)
{
    size_t length = stream->bytes_left;
    char *text = may_read(decoder, length) ? rl_yaml_allocate(decoder->memory, length + 1) : NULL;
    if (!text || !pb_read(stream, (pb_byte_t *)text, length))
        return false;
    for (const char *bad = text; !g_utf8_validate_len(bad, length - (size_t)(bad - text), &bad);)
        text[bad - text] = '?';
    for (char *letter = text; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = '?';
    *(const char **)place = text;
    return true;
}

bool rl_decode_texts(RlDecoder *decoder, pb_istream_t *stream, void *place)
{
    const char *text = NULL;
    return rl_decode_text(decoder, stream, &text) && rl_decoder_add(decoder, place, text);
}

static bool add_number(RlDecoder *decoder, pb_istream_t *stream, RlNumberBuffer *numbers, double number)
{
    if (numbers->count++ >= G_N_ELEMENTS(numbers->at))
        return rl_decode_nothing(decoder, stream, NULL);
    numbers->at[numbers->count - 1] = number;
    return true;
}

/* An empty packed list reaches these three too. */
bool rl_decode_varint(RlDecoder *decoder, pb_istream_t *stream, void *place)
{
    uint64_t bits = 0;
    return stream->bytes_left == 0 ||
           (pb_decode_varint(stream, &bits) && add_number(decoder, stream, place, (double)(int64_t)bits));
}

bool rl_decode_float(RlDecoder *decoder, pb_istream_t *stream, void *place)
{
    float number = 0;
    return stream->bytes_left == 0 ||
           (pb_decode_fixed32(stream, &number) && add_number(decoder, stream, place, number));
}

bool rl_decode_double(RlDecoder *decoder, pb_istream_t *stream, void *place)
{
    double number = 0;
    return stream->bytes_left == 0 ||
           (pb_decode_fixed64(stream, &number) && add_number(decoder, stream, place, number));
}

const double *rl_decoder_keep_numbers(RlDecoder *decoder, const RlNumberBuffer *numbers)
{
    size_t size = numbers->count * sizeof *numbers->at;
    return size <= sizeof numbers->at ? memcpy(rl_yaml_allocate(decoder->memory, size), numbers->at, size) : NULL;
}
