#include "api/answer.h"

#include "api/session.h"
#include "core/names.h"
#include "page/page.h"
#include "report/json/results.h"

#include <jansson.h>
#include <math.h>

#define EVERY_COMMANDS_OPTIONS "format= columns= color brief"

enum {
    NARROWEST = 40,
    JSON_PIECE_BYTES = 60000,
    STRINGS_BLOCK_BYTES = 1024,
};

struct RooflineAnswer {
    const RlAnswerer *answerer;
    RlSession session;
    RlInquiry inquiry;
    void *state;
    struct {
        json_t *whole, *result; /* the answer's JSON, and that of the result that was last asked for */
        json_t *warnings;       /* an object with that field alone */
        size_t result_index;
        GStringChunk *strings; /* those handed out */
    } fields;                  /* each is read on first use */
};

void rl_inquiry_fail_in_part(RlInquiry *inquiry, GError **failure)
{
    rl_context_warn(inquiry->context, "%s", (*failure)->message);
    g_clear_error(failure);
    inquiry->is_incomplete = true;
}

static bool choose_format(const char *name, RlStyle *style, GError **error)
{
    style->is_fragment = rl_name_equal(name, "html-fragment");
    int index = rl_name_choose("format", style->is_fragment ? "html" : name, rl_format_names, RL_ERROR_USAGE, error);
    style->format = (RlOutputFormat)MAX(index, 0);
    return index >= 0;
}

static bool read_style(const RooflineQuery *query, RlStyle *style, GError **error)
{
    const char *format = rl_query_value(query, "format"), *columns = rl_query_value(query, "columns");
    guint64 width = 0;
    if (columns && !g_ascii_string_to_unsigned(columns, 10, 0, G_MAXINT64, &width, NULL))
        return rl_fail(error, RL_ERROR_USAGE, "'columns' takes a whole number, not '%s'", columns);
    *style = (RlStyle){
        .color = rl_query_has(query, "color"),
        .width = width > 0 ? (int)CLAMP(width, NARROWEST, G_MAXINT16) : 0,
    };
    return !format || choose_format(format, style, error);
}

RooflineAnswer *rl_answer_new(const RlAnswerer *answerer, const RooflineContext *context, const RooflineQuery *query,
                              RooflineError **error)
{
    RooflineAnswer *answer = g_new0(RooflineAnswer, 1);
    answer->answerer = answerer;
    answer->state = g_malloc0(answerer->size);
    rl_session_init(&answer->session, context, query->callbacks);
    RlInquiry *inquiry = &answer->inquiry;
    *inquiry = (RlInquiry){
        .context = &answer->session.context,
        .words = (const char *const *)query->words->pdata,
        .options = rl_query_copy_options(query),
    };
    g_autofree char *options = g_strconcat(answerer->options, " " EVERY_COMMANDS_OPTIONS, NULL);
    GError *failure = NULL;
    rl_session_enter(&answer->session);
    if (rl_query_check(query, options, &failure) && read_style(query, &inquiry->style, &failure))
        answerer->work(inquiry, answer->state, &failure);
    inquiry->words = NULL;
    if (!rl_session_leave(&answer->session, failure, error))
        g_clear_pointer(&answer, roofline_answer_free);
    return answer;
}

void roofline_answer_free(RooflineAnswer *answer)
{
    if (!answer)
        return;
    if (answer->answerer->clear)
        answer->answerer->clear(answer->state);
    g_free(answer->state);
    json_decref(answer->fields.whole);
    json_decref(answer->fields.result);
    json_decref(answer->fields.warnings);
    g_clear_pointer(&answer->fields.strings, g_string_chunk_free);
    if (answer->inquiry.text)
        g_string_free(answer->inquiry.text, TRUE);
    roofline_query_free((RooflineQuery *)answer->inquiry.options);
    rl_session_clear(&answer->session);
    g_free(answer);
}

bool roofline_answer_is_complete(RooflineAnswer *answer)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&answer->session.lock);
    return !answer->inquiry.is_incomplete;
}

/* Text on its way to the client. Without a function, it all stays in `json.out`. */
typedef struct {
    RlJson json;
    RlSession *session;
    RooflineWriteFunction *function;
    void *data;
} Outlet;

static bool flush(Outlet *outlet, GError **error)
{
    GString *text = outlet->json.out;
    bool is_taken = true;
    if (outlet->function && text->len > 0) {
        RL_CALL_BACK(outlet->session, is_taken = outlet->function(outlet->data, text->str, text->len));
        g_string_truncate(text, 0);
    }
    return is_taken || rl_fail(error, RL_ERROR_STOPPED, "the writer took no more");
}

static bool drain(RlJson *json, GError **error)
{
    Outlet *outlet = (Outlet *)json;
    return rl_context_go_on(&outlet->session->context, error) &&
           (json->out->len < JSON_PIECE_BYTES || flush(outlet, error));
}

static bool write_report(RooflineAnswer *answer, RlStyle style, GString *out, GError **error)
{
    g_autoptr(RlReport) report = rl_report_new();
    if (answer->answerer->report)
        answer->answerer->report(answer->state, style, report);
    else if (!answer->answerer->chart(answer->state, style, report, error))
        return false;
    rl_page_render(report, style, out);
    return true;
}

static bool write_svg(RooflineAnswer *answer, GString *out, GError **error)
{
    g_autoptr(GString) svg = answer->answerer->svg(answer->state, error);
    if (svg)
        g_string_append_len(out, svg->str, (gssize)svg->len);
    return svg != NULL;
}

static bool compose(RooflineAnswer *answer, const char *format, Outlet *outlet, GError **error)
{
    const RlAnswerer *answerer = answer->answerer;
    RlInquiry *inquiry = &answer->inquiry;
    GString *out = outlet->json.out;
    RlStyle style = inquiry->style;
    if (inquiry->text)
        g_string_append_len(out, inquiry->text->str, (gssize)inquiry->text->len);
    if (inquiry->text || (!format && inquiry->is_silent))
        return true;
    if (format && answerer->svg && rl_name_equal(format, "svg"))
        return write_svg(answer, out, error);
    if (format && !choose_format(format, &style, error))
        return false;
    return style.format == RL_FORMAT_JSON && answerer->json ? answerer->json(answer->state, &outlet->json, error)
                                                            : write_report(answer, style, out, error);
}

/* Returns what the function did not take, or NULL after an error. */
static char *write_answer(RooflineAnswer *answer, const char *format, RooflineWriteFunction *function, void *data,
                          RooflineError **error)
{
    Outlet outlet = {{.out = g_string_new(NULL), .drain = drain}, &answer->session, function, data};
    GError *failure = NULL;
    rl_session_enter(&answer->session);
    if (compose(answer, format, &outlet, &failure))
        flush(&outlet, &failure);
    return g_string_free(outlet.json.out, !rl_session_leave(&answer->session, failure, error));
}

bool roofline_answer_write(RooflineAnswer *answer, const char *format, RooflineWriteFunction *function, void *data,
                           RooflineError **error)
{
    g_autofree char *rest = write_answer(answer, format, function, data, error);
    return rest != NULL;
}

char *roofline_answer_text(RooflineAnswer *answer, const char *format, RooflineError **error)
{
    return write_answer(answer, format, NULL, NULL, error);
}

size_t roofline_answer_cases(const RooflineAnswer *answer)
{
    return answer->inquiry.analysis ? rl_study_count(answer->inquiry.analysis->study) : 0;
}

char *roofline_answer_results(RooflineAnswer *answer, size_t first, size_t count, RooflineError **error)
{
    const size_t cases = roofline_answer_cases(answer);
    Outlet outlet = {{.out = g_string_new(NULL), .drain = drain, .flat_from = 1}, .session = &answer->session};
    GError *failure = NULL;
    rl_session_enter(&answer->session);
    rl_json_array(&outlet.json, NULL);
    if (first < cases)
        rl_json_results(&outlet.json, answer->inquiry.analysis, first, MIN(count, cases - first), &failure);
    rl_json_end(&outlet.json);
    return g_string_free(outlet.json.out, !rl_session_leave(&answer->session, failure, error));
}

void roofline_text_free(char *text)
{
    g_free(text);
}

/* Empties the outlet. */
static json_t *parse(Outlet *outlet, bool is_written)
{
    g_autoptr(GString) text = outlet->json.out;
    return is_written ? json_loadb(text->str, text->len, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
}

static json_t *read_whole(RooflineAnswer *answer)
{
    if (!answer->fields.whole && answer->answerer->json) {
        Outlet outlet = {{.out = g_string_new(NULL), .drain = drain}, .session = &answer->session};
        answer->fields.whole = parse(&outlet, compose(answer, "json", &outlet, NULL));
    }
    return answer->fields.whole;
}

static json_t *read_result(RooflineAnswer *answer, size_t index)
{
    if (!answer->fields.result || answer->fields.result_index != index) {
        Outlet outlet = {{.out = g_string_new(NULL), .drain = drain}, .session = &answer->session};
        json_decref(answer->fields.result);
        answer->fields.result = parse(&outlet, rl_json_results(&outlet.json, answer->inquiry.analysis, index, 1, NULL));
        answer->fields.result_index = index;
    }
    return answer->fields.result;
}

static json_t *read_warnings(RooflineAnswer *answer)
{
    if (!answer->fields.warnings) {
        Outlet outlet = {{.out = g_string_new(NULL), .drain = drain}, .session = &answer->session};
        rl_json_object(&outlet.json, NULL);
        rl_json_warnings(&outlet.json, answer->inquiry.analysis);
        rl_json_end(&outlet.json);
        answer->fields.warnings = parse(&outlet, true);
    }
    return answer->fields.warnings;
}

/* As one tree, the results of a large answer would take ten times the memory of the answer itself. */
static bool reads_results_singly(const RooflineAnswer *answer)
{
    return roofline_answer_cases(answer) > 0 && !rl_analysis_is_full(answer->inquiry.analysis);
}

static bool read_index(const char *text, size_t count, guint64 *index)
{
    return text && count > 0 && g_ascii_string_to_unsigned(text, 10, 0, count - 1, index, NULL);
}

/* Returns a new reference, or NULL. */
static json_t *find_field(RooflineAnswer *answer, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    char **part = parts;
    json_t *field;
    guint64 index;
    rl_session_enter(&answer->session);
    if (reads_results_singly(answer) && g_str_has_prefix(path, "results/")) {
        field = read_index(parts[1], roofline_answer_cases(answer), &index) ? read_result(answer, index) : NULL;
        part += 2;
    } else if (reads_results_singly(answer) && g_strcmp0(parts[0], "warnings") == 0) {
        field = read_warnings(answer);
    } else {
        field = read_whole(answer);
    }
    for (; *part; part++)
        field = read_index(*part, json_array_size(field), &index) ? json_array_get(field, index)
                                                                  : json_object_get(field, *part);
    json_incref(field);
    rl_session_leave(&answer->session, NULL, NULL);
    return field;
}

double roofline_answer_number(RooflineAnswer *answer, const char *path)
{
    json_auto_t *field = find_field(answer, path);
    return json_is_number(field) ? json_number_value(field) : json_is_boolean(field) ? json_is_true(field) : NAN;
}

const char *roofline_answer_string(RooflineAnswer *answer, const char *path)
{
    json_auto_t *field = find_field(answer, path);
    if (!json_is_string(field))
        return NULL;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&answer->session.lock);
    if (!answer->fields.strings)
        answer->fields.strings = g_string_chunk_new(STRINGS_BLOCK_BYTES);
    return g_string_chunk_insert_const(answer->fields.strings, json_string_value(field));
}

size_t roofline_answer_count(RooflineAnswer *answer, const char *path)
{
    if (reads_results_singly(answer) && g_str_equal(path, "results"))
        return roofline_answer_cases(answer);
    json_auto_t *field = find_field(answer, path);
    return json_array_size(field);
}
