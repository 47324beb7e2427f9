/* What a mark of a roofline says on a web page. */
#include "plots/charts/details.h"
#include "plots/charts/items.h"

#include <math.h>

enum {
    LONGEST_NAME = 120, /* of a kernel's full name; its row in the table has the rest */
};

static void append_full_name(GString *facts, RlChart *chart, const RlStep *step, const char *label)
{
    const char *name = rl_chart_text(chart, "%s", step->name);
    glong length = g_utf8_strlen(name, -1);
    g_autofree char *start = g_utf8_substring(name, 0, MIN(length, LONGEST_NAME));
    if (!g_str_equal(name, label))
        g_string_append_printf(facts, "\n%s%s", start, length > LONGEST_NAME ? "…" : "");
}

void rl_item_describe(RlChart *chart, RlPanel *panel, const RlPlot *plot, RlItemMark mark)
{
    RlRooflinePoint point;
    if (!rl_panel_wants_details(chart, panel) || !rl_item_locate(plot, mark.item, mark.result, &point))
        return;
    const RlCase *subject = mark.result->subject;
    RlPoint at = {point.intensities[mark.level], mark.is_predicted ? point.predicted : point.measured};
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_append_printf(facts, "%s in %s, %s\n", rl_chart_quantity(at.y, RL_FLOP_RATE).text,
                           rl_chart_quantity(point.flops / at.y, RL_SECONDS).text,
                           mark.is_predicted ? "predicted" : "measured");
    g_string_append_printf(facts, "%s: %s FLOP/byte, %s", rl_level_title(mark.level),
                           rl_chart_quantity(at.x, RL_NUMBER).text, rl_chart_quantity(at.y / at.x, RL_BYTE_RATE).text);
    if (plot->study->device_count * plot->study->variant_count > 1)
        g_string_append_printf(facts, "\n%s", rl_chart_text(chart, "%s", subject->label));
    const char *name = rl_item_name(chart, plot, mark.item);
    const RlStep *step = mark.item->step == RL_ITEM_WHOLE ? NULL : &subject->workload->steps[mark.item->step];
    if (step && subject->workload->profiled_on)
        append_full_name(facts, chart, step, name);
    rl_panel_add_detail(chart, panel, at, step ? (const void *)step : subject, name, facts->str);
}
