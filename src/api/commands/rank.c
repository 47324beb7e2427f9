#include "api/rank.h"
#include "api/commands/drawing.h"
#include "api/commands/study.h"
#include "core/formula.h"
#include "core/names.h"
#include "report/json/standings.h"
#include "report/standings.h"

typedef struct {
    RlInquiry *inquiry;
    RlRequest *request;
    RlMeasured pace;
    RlRank rank;
    RlDrawing drawing;
} Ranking;

static void clear(void *state)
{
    Ranking *ranking = state;
    rl_drawing_clear(&ranking->drawing);
    rl_rank_clear(&ranking->rank);
    g_clear_pointer(&ranking->request, rl_request_free);
}

static bool read_pace(const char *text, RlMeasured *pace, GError **error)
{
    RlQuantity need;
    if (!rl_formula_evaluate(text, NULL, 0, &need, error)) {
        g_prefix_error(error, "--need: ");
        return false;
    }
    *pace = (RlMeasured){.dimension = need.dimension, .fastest = need.value, .slowest = need.value, .repeats = 1};
    bool is_pace = need.dimension == RL_SECONDS || need.dimension == RL_HERTZ || need.dimension == RL_BYTE_RATE ||
                   need.dimension == RL_FLOP_RATE;
    return (is_pace && need.value > 0) ||
           rl_fail(error, RL_ERROR_USAGE, "--need takes a rate or a time above 0, such as 30/s, 30fps or 5ms, not '%s'",
                   text);
}

/* The option's name is its unit, so a bare number will do. */
static bool read_budget(const char *text, double *watts, GError **error)
{
    RlQuantity budget;
    bool is_power = rl_formula_evaluate(text, NULL, 0, &budget, NULL) &&
                    (budget.dimension == RL_WATTS || budget.dimension == RL_NUMBER) && budget.value > 0;
    *watts = is_power ? budget.value : 0;
    return is_power || rl_fail(error, RL_ERROR_USAGE, "--watts takes a power above 0, such as 15W, not '%s'", text);
}

static bool read_needs(const RooflineQuery *options, RlMeasured *pace, RlNeeds *needs, GError **error)
{
    const char *by = rl_query_value(options, "by"), *need = rl_query_value(options, "need");
    const char *watts = rl_query_value(options, "watts");
    int order = by     ? rl_name_choose("order", by, rl_order_names, RL_ERROR_USAGE, error)
                : need ? RL_ORDER_SIZE
                       : RL_ORDER_TIME;
    *needs = (RlNeeds){.pace = need ? pace : NULL, .order = (RlOrder)MAX(order, 0)};
    return order >= 0 && (!need || read_pace(need, pace, error)) &&
           (!watts || read_budget(watts, &needs->watts, error));
}

/* A file is part of the report only in a document; a terminal would show no more than its name. */
static bool shows_chart(const Ranking *ranking, RlOutputFormat format)
{
    return rl_query_has(ranking->inquiry->options, "output") && rl_format_shows_figures(format) &&
           (format != RL_FORMAT_TEXT || !ranking->drawing.path);
}

static bool check_chart(const Ranking *ranking, GError **error)
{
    const RlInquiry *inquiry = ranking->inquiry;
    if (ranking->drawing.path)
        return true;
    return rl_drawing_check_text(&ranking->drawing, error) &&
           (!rl_query_has(inquiry->options, "output") || shows_chart(ranking, inquiry->style.format) ||
            rl_fail(error, RL_ERROR_USAGE, "%s cannot hold a chart; give -o a file",
                    rl_format_names[inquiry->style.format]));
}

static bool work(RlInquiry *inquiry, void *state, GError **error)
{
    Ranking *ranking = state;
    RlNeeds needs;
    ranking->inquiry = inquiry;
    ranking->request =
        rl_inquiry_request(inquiry, (RlRequestParams){.ignores_measured = true, .takes_patterns = true}, error);
    if (!ranking->request || !read_needs(inquiry->options, &ranking->pace, &needs, error) ||
        !rl_drawing_init(&ranking->drawing, inquiry, &rl_chart_energy, error) || !check_chart(ranking, error) ||
        !rl_request_rank(ranking->request, needs, &ranking->rank, error))
        return false;
    ranking->drawing.plot = (RlPlot){
        .study = &ranking->request->study,
        .results = (const RlResult *)ranking->rank.results->data,
        .standings = ranking->rank.standings,
    };
    /* The ranking stands even where its chart fails. */
    GError *failure = NULL;
    if (!rl_drawing_save(&ranking->drawing, &failure))
        rl_inquiry_fail_in_part(inquiry, &failure);
    return true;
}

static void report_ranking(void *state, RlStyle style, RlReport *report)
{
    Ranking *ranking = state;
    rl_report_standings(report, ranking->rank.standings, rl_query_has(ranking->inquiry->options, "all"));
    GError *failure = NULL;
    bool has_own_chart = style.format == RL_FORMAT_HTML;
    if (!has_own_chart && shows_chart(ranking, style.format) &&
        !rl_drawing_report(&ranking->drawing, style, report, &failure))
        rl_inquiry_fail_in_part(ranking->inquiry, &failure);
}

static bool write_ranking(void *state, RlJson *json, GError **error)
{
    return rl_json_standings(json, ((const Ranking *)state)->rank.standings, error);
}

RooflineAnswer *roofline_rank(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {
        RL_STUDY_OPTIONS " need= watts= by= all output= size=",
        sizeof(Ranking),
        work,
        .report = report_ranking,
        .json = write_ranking,
        .clear = clear,
    };
    return rl_answer_new(&answerer, context, query, error);
}
