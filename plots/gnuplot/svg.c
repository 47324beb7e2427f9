#include "plots/gnuplot/svg.h"

#include "plots/charts/chart.h"

#include <string.h>

static const char *const kept_elements[] = {"g",    "path",   "polygon", "polyline", "rect",
                                            "text", "circle", "tspan",   "use",      NULL};
static const char *const kept_attributes[] = {"d",
                                              "points",
                                              "x",
                                              "y",
                                              "cx",
                                              "cy",
                                              "r",
                                              "width",
                                              "height",
                                              "transform",
                                              "color",
                                              "fill",
                                              "fill-opacity",
                                              "font-size",
                                              "font-family",
                                              "text-anchor",
                                              "stroke",
                                              "stroke-width",
                                              "stroke-dasharray",
                                              "stroke-opacity",
                                              "dy",
                                              NULL};

typedef struct {
    size_t start, content; /* where its opening tag starts and ends in the output */
    char *id;
} OpenElement;

typedef struct {
    GString *out;
    GArray *open;        /* OpenElement */
    GHashTable *markers; /* the markup of each element of `defs`, by id */
    int dropped;         /* depth inside an element that is left out */
    bool in_text;
} Cleaner;

static void clear_element(void *data)
{
    g_free(((OpenElement *)data)->id);
}

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++)
        if (g_str_equal(*names, name))
            return *values;
    return NULL;
}

static void append_escaped(GString *out, const char *text, gssize length)
{
    g_autofree char *escaped = g_markup_escape_text(text, length);
    g_string_append(out, escaped);
}

/* gnuplot writes "rgb(  0, 103, 168)", "#ffffff" or "black". */
static bool read_colour(const char *text, guint32 *colour)
{
    *colour = RL_INK;
    if (*text == '#')
        *colour = (guint32)g_ascii_strtoull(text + 1, NULL, 16);
    else if (g_str_has_prefix(text, "rgb("))
        for (char *at = (char *)text + strlen("rgb"); *at == '(' || *at == ',';)
            *colour = (*colour << 8 & 0xffff00) | (guint8)g_ascii_strtoull(at + 1, &at, 10);
    else
        return g_str_equal(text, "black");
    return true;
}

/* A colour becomes a variable named after it, through which a page's style gives it a dark form. */
static void append_attribute(GString *out, const char *name, const char *value)
{
    static const char *const paints[] = {"color", "fill", "stroke", NULL};
    guint32 colour;
    g_string_append_printf(out, " %s=\"", name);
    if (g_strv_contains(paints, name) && read_colour(value, &colour))
        g_string_append_printf(out, "var(--c%06x,#%06x)", colour, colour);
    else
        append_escaped(out, value, -1);
    g_string_append_c(out, '"');
}

static bool is_wrapper(const char *name)
{
    return g_str_equal(name, "svg") || g_str_equal(name, "defs");
}

/* A marker is a `use` of an id, which charts on one page would share. It becomes a group round a copy. */
static const char *written_name(const char *name)
{
    return g_str_equal(name, "use") ? "g" : name;
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, const char **names,
                          const char **values, void *data, G_GNUC_UNUSED GError **error)
{
    Cleaner *cleaner = data;
    GString *out = cleaner->out;
    cleaner->dropped += cleaner->dropped > 0 || !(is_wrapper(name) || g_strv_contains(kept_elements, name));
    if (cleaner->dropped > 0)
        return;
    OpenElement element = {out->len, out->len, g_strdup(attribute(names, values, "id"))};
    if (!is_wrapper(name)) {
        g_string_append_printf(out, "<%s", written_name(name));
        for (size_t i = 0; names[i]; i++)
            if (g_strv_contains(kept_attributes, names[i]))
                append_attribute(out, names[i], values[i]);
        g_string_append_c(out, '>');
        element.content = out->len;
    }
    const char *link = attribute(names, values, "xlink:href");
    const char *marker = link && *link == '#' ? g_hash_table_lookup(cleaner->markers, link + 1) : NULL;
    g_string_append(out, marker ? marker : "");
    cleaner->in_text |= g_str_equal(name, "text");
    g_array_append_val(cleaner->open, element);
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, void *data,
                        G_GNUC_UNUSED GError **error)
{
    Cleaner *cleaner = data;
    GString *out = cleaner->out;
    if (cleaner->dropped > 0) {
        cleaner->dropped--;
        return;
    }
    const OpenElement *element = &g_array_index(cleaner->open, OpenElement, cleaner->open->len - 1);
    if (g_str_equal(name, "defs") || (g_str_equal(name, "g") && out->len == element->content))
        g_string_truncate(out, element->start);
    else if (!is_wrapper(name))
        g_string_append_printf(out, "</%s>", written_name(name));
    if (element->id && g_str_has_prefix(element->id, "gp"))
        g_hash_table_insert(cleaner->markers, g_strdup(element->id), g_strdup(out->str + element->start));
    cleaner->in_text &= !g_str_equal(name, "text");
    g_array_set_size(cleaner->open, cleaner->open->len - 1);
}

static void add_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length, void *data,
                     G_GNUC_UNUSED GError **error)
{
    Cleaner *cleaner = data;
    if (cleaner->in_text && cleaner->dropped == 0)
        append_escaped(cleaner->out, text, (gssize)length);
}

char *rl_svg_elements(const char *document, gssize length, GError **error)
{
    static const GMarkupParser parser = {.start_element = start_element, .end_element = end_element, .text = add_text};
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenElement));
    g_autoptr(GHashTable) markers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_array_set_clear_func(open, clear_element);
    Cleaner cleaner = {.out = out, .open = open, .markers = markers};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &cleaner, NULL);
    if (g_markup_parse_context_parse(context, document, length, error) &&
        g_markup_parse_context_end_parse(context, error))
        return g_string_free(g_steal_pointer(&out), FALSE);
    g_prefix_error(error, "gnuplot's SVG cannot be read: ");
    return NULL;
}
