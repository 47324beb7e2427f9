/* clpeak's XML. Version 1 names tests and metrics by their elements, and version 2 by a `name`. */
#include "core/limits.h"
#include "import/devices/clpeak.h"
#include "import/number.h"

#include <string.h>

typedef struct {
    RlImport *import;
    RlFacts *facts;
    char test[64], unit[16], metric[48];
    int depth;
} Reader;

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++)
        if (g_ascii_strcasecmp(*names, name) == 0)
            return *values;
    return NULL;
}

static void start_element(GMarkupParseContext *context, const char *element, const char **names, const char **values,
                          void *data, GError **error)
{
    (void)context;
    Reader *reader = data;
    const char *name = attribute(names, values, "name"), *unit = attribute(names, values, "unit");
    *reader->metric = '\0';
    if (++reader->depth > RL_MAX_NESTING) {
        rl_fail(error, RL_ERROR_INPUT, "elements are nested deeper than the limit of %d", RL_MAX_NESTING);
    } else if (g_str_equal(element, "run") || g_str_equal(element, "device")) {
        const char *device = attribute(names, values, "device");
        reader->facts =
            rl_clpeak_device(reader->import, attribute(names, values, "backend"), device ? device : name, error);
        for (size_t i = 0; reader->facts && names[i]; i++)
            rl_clpeak_property(reader->facts, names[i], values[i]);
    } else if (reader->facts && g_str_equal(element, "prop")) {
        rl_clpeak_property(reader->facts, name, attribute(names, values, "value"));
    } else if (unit) {
        g_strlcpy(reader->test, name ? name : element, sizeof reader->test);
        g_strlcpy(reader->unit, unit, sizeof reader->unit);
    } else {
        g_strlcpy(reader->metric, name ? name : element, sizeof reader->metric);
    }
}

static void end_element(GMarkupParseContext *context, const char *element, void *data, GError **error)
{
    (void)context, (void)element, (void)error;
    Reader *reader = data;
    *reader->metric = '\0';
    reader->depth--;
}

static void read_value(GMarkupParseContext *context, const char *text, gsize length, void *data, GError **error)
{
    (void)context, (void)error;
    const Reader *reader = data;
    g_autofree char *number = g_strndup(text, length);
    if (reader->facts && (*reader->metric || g_str_equal(reader->test, "kernel_launch_latency")))
        rl_clpeak_result(reader->facts, reader->test, reader->metric, reader->unit, rl_number_plain(number));
}

static bool read_text(RlImport *import, const char *text, GError **error)
{
    static const GMarkupParser parser = {
        .start_element = start_element, .end_element = end_element, .text = read_value};
    Reader reader = {.import = import};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &reader, NULL);
    g_autoptr(GError) failure = NULL;
    return (g_markup_parse_context_parse(context, text, -1, &failure) &&
            g_markup_parse_context_end_parse(context, &failure)) ||
           rl_fail(error, RL_ERROR_INPUT, "%s", failure->message);
}

const RlDeviceFormat rl_format_clpeak_xml = {"clpeak", "<clpeak[ >\\n]", read_text};
