/* What the marks and bars of a chart on a web page say when they are pointed at. */
#pragma once

#include "plots/charts/chart.h"

enum {
    RL_MAX_DETAILS = 3000, /* of a panel; more would slow the page */
};

/* Whether the panel takes another. Ask before making its text. */
bool rl_panel_wants_details(const RlChart *chart, const RlPanel *panel);

/* `facts` are lines of our own text. `subject` is as in rl_table_link(), or NULL. */
void rl_panel_add_detail(RlChart *chart, RlPanel *panel, RlPoint mark, const void *subject, const char *name,
                         const char *facts);

/* Gives each panel that has no details those that its series and axes tell. */
void rl_chart_complete_details(RlChart *chart);
