#include "tests/plot/ink.h"

/* Points of white that must part a letter from other ink. */
#define CLEARANCE 0.25

typedef struct {
    double x, y;
} Point;

typedef struct {
    Point from, to;
} Edge;

/* A letter's outline, or a stroke. */
typedef struct {
    GArray *edges;
    Point low, high;
    double half_width;
} InkShape;

typedef struct {
    Point size;
    GHashTable *outlines; /* of the glyphs, by id */
    char *glyph;          /* whose outline comes next */
    GArray *letters, *strokes;
} InkPage;

bool skip_without_ink(void)
{
    if (test_skip_without("gnuplot pdftocairo pdftotext pdffonts fc-match"))
        return true;
    g_auto(TestRun) font = test_run("fc-match Helvetica | grep -E 'Helvetica|Arial|Arimo|Liberation|Nimbus|Heros'");
    if (font.status != 0)
        g_test_skip("no font has Helvetica's widths: install fonts-liberation");
    return font.status != 0;
}

static void add_edge(InkShape *shape, Point from, Point to)
{
    g_array_append_vals(shape->edges, (&(Edge){from, to}), 1);
    shape->low = (Point){fmin(shape->low.x, fmin(from.x, to.x)), fmin(shape->low.y, fmin(from.y, to.y))};
    shape->high = (Point){fmax(shape->high.x, fmax(from.x, to.x)), fmax(shape->high.y, fmax(from.y, to.y))};
}

static Point read_point(const char **text, const double *matrix)
{
    char *rest = NULL;
    double x = g_ascii_strtod(*text, &rest), y = g_ascii_strtod(rest, &rest);
    *text = rest;
    return (Point){matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]};
}

/* Cairo's paths have only M, L, C and Z. */
static InkShape read_shape(const char *path, const double *matrix)
{
    InkShape shape = {g_array_new(FALSE, FALSE, sizeof(Edge)), {INFINITY, INFINITY}, {-INFINITY, -INFINITY}, 0};
    Point start = {0}, at = {0};
    while (*path) {
        char command = *path++;
        Point from = at;
        if (command == 'M') {
            start = at = read_point(&path, matrix);
        } else if (command == 'L' || command == 'Z') {
            at = command == 'Z' ? start : read_point(&path, matrix);
            add_edge(&shape, from, at);
        } else if (command == 'C') {
            Point a = read_point(&path, matrix), b = read_point(&path, matrix), end = read_point(&path, matrix);
            for (int step = 1; step <= 4; step++) {
                double t = step / 4.0, s = 1 - t, w[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
                Point next = {w[0] * from.x + w[1] * a.x + w[2] * b.x + w[3] * end.x,
                              w[0] * from.y + w[1] * a.y + w[2] * b.y + w[3] * end.y};
                add_edge(&shape, at, next);
                at = next;
            }
        }
    }
    return shape;
}

/* Older cairo puts properties into `style`. */
static const char *property(const char **names, const char **values, const char *name)
{
    g_autofree char *styled = g_strconcat(name, ":", NULL);
    for (; *names; names++, values++) {
        if (strcmp(*names, name) == 0)
            return *values;
        const char *within = strcmp(*names, "style") == 0 && *values ? strstr(*values, styled) : NULL;
        if (within)
            return within + strlen(styled);
    }
    return NULL;
}

static void add_stroke(InkPage *page, const char **names, const char **values)
{
    const char *colour = property(names, values, "stroke"), *transform = property(names, values, "transform");
    if (!colour || !g_str_has_prefix(colour, "rgb("))
        return;
    double red = g_ascii_strtod(colour + strlen("rgb("), NULL), matrix[6] = {1, 0, 0, 1, 0, 0};
    char *next = transform ? strchr(transform, '(') : NULL;
    for (int i = 0; next && i < 6; i++)
        matrix[i] = g_ascii_strtod(next + 1, &next);
    if (red > 90) /* the grid, and the white edges of bars */
        return;
    InkShape stroke = read_shape(property(names, values, "d"), matrix);
    stroke.half_width = g_ascii_strtod(property(names, values, "stroke-width"), NULL) / 2;
    g_array_append_val(page->strokes, stroke);
}

static void start_element(GMarkupParseContext *context, const char *element, const char **names, const char **values,
                          void *data, GError **error)
{
    (void)context, (void)error;
    InkPage *page = data;
    const char *id = property(names, values, "id");
    if (strcmp(element, "svg") == 0) {
        page->size = (Point){g_ascii_strtod(property(names, values, "width"), NULL),
                             g_ascii_strtod(property(names, values, "height"), NULL)};
    } else if (id && g_str_has_prefix(id, "glyph")) {
        g_free(page->glyph);
        page->glyph = g_strconcat("#", id, NULL);
    } else if (strcmp(element, "path") == 0 && page->glyph) {
        g_hash_table_insert(page->outlines, g_steal_pointer(&page->glyph), g_strdup(property(names, values, "d")));
    } else if (strcmp(element, "path") == 0) {
        add_stroke(page, names, values);
    } else if (strcmp(element, "use") == 0) {
        const char *outline = g_hash_table_lookup(page->outlines, property(names, values, "xlink:href"));
        if (!outline || !*outline)
            return;
        double x = g_ascii_strtod(property(names, values, "x"), NULL),
               y = g_ascii_strtod(property(names, values, "y"), NULL);
        InkShape letter = read_shape(outline, (double[]){1, 0, 0, 1, x, y});
        g_array_append_val(page->letters, letter);
    }
}

static void end_element(GMarkupParseContext *context, const char *element, void *data, GError **error)
{
    (void)context, (void)element, (void)error;
    InkPage *page = data;
    g_clear_pointer(&page->glyph, g_free); /* a space has no outline */
}

static double side(Edge edge, Point point)
{
    return (edge.to.x - edge.from.x) * (point.y - edge.from.y) - (edge.to.y - edge.from.y) * (point.x - edge.from.x);
}

static double distance_to(Edge edge, Point point)
{
    double dx = edge.to.x - edge.from.x, dy = edge.to.y - edge.from.y;
    double t = ((point.x - edge.from.x) * dx + (point.y - edge.from.y) * dy) / (dx * dx + dy * dy + 1e-12);
    t = CLAMP(t, 0, 1);
    return hypot(edge.from.x + t * dx - point.x, edge.from.y + t * dy - point.y);
}

static bool touch(const InkShape *a, const InkShape *b)
{
    double reach = a->half_width + b->half_width + CLEARANCE;
    if (a->low.x > b->high.x + reach || b->low.x > a->high.x + reach || a->low.y > b->high.y + reach ||
        b->low.y > a->high.y + reach)
        return false;
    for (guint i = 0; i < a->edges->len; i++) {
        for (guint j = 0; j < b->edges->len; j++) {
            Edge p = g_array_index(a->edges, Edge, i), q = g_array_index(b->edges, Edge, j);
            if ((side(p, q.from) * side(p, q.to) < 0 && side(q, p.from) * side(q, p.to) < 0) ||
                distance_to(q, p.to) < reach || distance_to(p, q.to) < reach)
                return true;
        }
    }
    return false;
}

static void clear_shape(void *shape)
{
    g_array_unref(((InkShape *)shape)->edges);
}

static const char *flaw_of(const InkPage *page, guint index)
{
    const InkShape *letter = &g_array_index(page->letters, InkShape, index);
    if (letter->low.x < 0 || letter->low.y < 0 || letter->high.x > page->size.x || letter->high.y > page->size.y)
        return "is clipped";
    /* The next letter is of the same word, and may touch. */
    for (guint other = index + 2; other < page->letters->len; other++)
        if (touch(letter, &g_array_index(page->letters, InkShape, other)))
            return "meets another label";
    for (guint stroke = 0; stroke < page->strokes->len; stroke++)
        if (touch(letter, &g_array_index(page->strokes, InkShape, stroke)))
            return "meets a line or a mark";
    return NULL;
}

char *ink_flaws(const char *pdf)
{
    g_autofree char *svg = test_output("pdftocairo -svg %s -", pdf);
    g_autoptr(GHashTable) outlines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) letters = g_array_new(FALSE, FALSE, sizeof(InkShape));
    g_autoptr(GArray) strokes = g_array_new(FALSE, FALSE, sizeof(InkShape));
    g_array_set_clear_func(letters, clear_shape);
    g_array_set_clear_func(strokes, clear_shape);
    InkPage page = {.outlines = outlines, .letters = letters, .strokes = strokes};
    const GMarkupParser parser = {.start_element = start_element, .end_element = end_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &page, NULL);
    g_assert_true(g_markup_parse_context_parse(context, svg, -1, NULL));

    g_assert_cmpuint(letters->len, >, 20);
    g_assert_cmpuint(strokes->len, >, 2);

    GString *flaws = g_string_new(NULL);
    for (guint i = 0; i < letters->len; i++) {
        const char *flaw = flaw_of(&page, i);
        Point at = g_array_index(letters, InkShape, i).low;
        if (flaw)
            g_string_append_printf(flaws, "%s: the letter at %.0f,%.0f from the top left %s\n", pdf, at.x, at.y, flaw);
    }
    return g_string_free(flaws, FALSE);
}

double ink_smallest_type(const char *pdf)
{
    /* Each Tm sets the matrix of the text that follows. */
    g_autofree char *fonts = test_output("pdftocairo -ps %s - | grep -a ' Tm$'", pdf);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(fonts), "\n", -1);
    double smallest = INFINITY;
    for (char **line = lines; *line; line++) {
        char *rest = NULL;
        double across = g_ascii_strtod(*line, &rest);
        smallest = fmin(smallest, hypot(across, g_ascii_strtod(rest, NULL)));
    }
    return smallest;
}
