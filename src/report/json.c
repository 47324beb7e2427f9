#include "report/json.h"

#include <math.h>
#include <string.h>

enum {
    DIGITS = 15
};

/* Writes `number` so that it ends at `end`, and returns its start. */
static char *write_digits(char *end, guint64 number)
{
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

/* Appends digits / 10^places, without the zeros that would end its fraction. */
static void append_decimal(GString *out, bool negative, guint64 digits, int places)
{
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    char text[48];
    memset(text, '0', sizeof text);
    char *end = text + sizeof text, *point = end - places;
    char *start = write_digits(end, digits);
    if (places > 0) {
        start = MIN(start, point - 1);
        memmove(start - 1, start, point - start);
        point[-1] = '.';
        start--;
    }
    if (negative)
        *--start = '-';
    g_string_append_len(out, start, end - start);
}

/* printf would take most of a large analysis' time, so it gets only the extreme sizes. */
void rl_append_number(GString *out, double value)
{
    static const long double powers[] = {1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,
                                         1e9L,  1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L,
                                         1e18L, 1e19L, 1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L};
    double size = fabs(value);
    if (size < 0x1p53 && size == (double)(guint64)size) {
        append_decimal(out, value < 0, (guint64)size, 0);
    } else if (size > 1e-10 && size < 1e14) {
        int places = DIGITS - 1 - (int)floor(log10(size));
        append_decimal(out, value < 0, (guint64)llrintl(size * powers[places]), places);
    } else {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(out, g_ascii_formatd(text, sizeof text, "%.14e", value));
    }
}

static void append_string(GString *out, const char *text)
{
    const char *at = text;
    while (*at >= ' ' && *at < 0x7f && *at != '"' && *at != '\\')
        at++;
    g_string_append_c(out, '"');
    g_string_append_len(out, text, at - text);
    g_autofree char *rest = *at ? g_utf8_make_valid(at, -1) : NULL;
    for (at = rest; at && *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_c(out, '\\');
        if (g_unichar_iscntrl(letter))
            g_string_append_printf(out, "\\u%04x", letter);
        else
            g_string_append_unichar(out, letter);
    }
    g_string_append_c(out, '"');
}

static bool is_flat(const RlJson *json)
{
    return json->flat_from > 0 && json->depth >= json->flat_from;
}

static void break_line(RlJson *json, int depth)
{
    g_string_append_c(json->out, '\n');
    for (int i = 0; i < 2 * depth; i++)
        g_string_append_c(json->out, ' ');
}

static void begin_item(RlJson *json, const char *key)
{
    if (json->has_item)
        g_string_append_c(json->out, ',');
    if (json->depth > 0 && !is_flat(json))
        break_line(json, json->depth);
    json->has_item = true;
    if (!key)
        return;
    append_string(json->out, key);
    g_string_append_c(json->out, ':');
    if (!is_flat(json))
        g_string_append_c(json->out, ' ');
}

static void open_container(RlJson *json, const char *key, bool is_array)
{
    begin_item(json, key);
    g_string_append_c(json->out, is_array ? '[' : '{');
    json->arrays = json->arrays << 1 | is_array;
    json->depth++;
    json->has_item = false;
}

void rl_json_object(RlJson *json, const char *key)
{
    open_container(json, key, false);
}

void rl_json_array(RlJson *json, const char *key)
{
    open_container(json, key, true);
}

void rl_json_end(RlJson *json)
{
    if (json->has_item && !is_flat(json))
        break_line(json, json->depth - 1);
    g_string_append_c(json->out, json->arrays & 1 ? ']' : '}');
    json->arrays >>= 1;
    json->has_item = true;
    if (--json->depth == 0)
        g_string_append_c(json->out, '\n');
}

void rl_json_text(RlJson *json, const char *key, const char *text)
{
    begin_item(json, key);
    if (text)
        append_string(json->out, text);
    else
        g_string_append(json->out, "null");
}

void rl_json_number(RlJson *json, const char *key, double value)
{
    begin_item(json, key);
    if (isfinite(value))
        rl_append_number(json->out, value);
    else
        g_string_append(json->out, "null");
}

void rl_json_bool(RlJson *json, const char *key, bool value)
{
    begin_item(json, key);
    g_string_append(json->out, value ? "true" : "false");
}

void rl_json_known(RlJson *json, const char *key, double value)
{
    if (value != 0)
        rl_json_number(json, key, value);
}
