/* A report with its charts, as a web page or a part of one. */
#pragma once

#include "page/charts.h"
#include "report/formats/formats.h"

/* As rl_report_render(). HTML also gets a title and the charts that suit the report's topic, after its answer. */
void rl_page_render(const RlReport *report, RlStyle style, GString *out);
