/* Which charts suit a report, and their way into it. */
#pragma once

#include "plots/charts/plot.h"
#include "report/topic.h"

/* Adds the charts that suit a topic. Where gnuplot fails, the report says so instead. */
void rl_page_add_charts(RlReport *report, const RlTopic *topic);

/* Adds one chart to a report that will be rendered as HTML. It fails where the chart does not suit the plot; where only
 * gnuplot fails, the report says so instead. */
bool rl_page_add_chart(RlReport *report, const RlPlot *plot, const RlChartKind *kind, GError **error);
