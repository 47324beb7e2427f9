/* The tables and figures of a web page. */
#pragma once

#include "report/document/document.h"

typedef struct {
    GString *out;
    GHashTable *keys; /* the number by which the page knows each subject of a row or a mark */
} RlHtmlPage;

void rl_html_table(RlHtmlPage *page, const RlBlock *block);
void rl_html_figure(RlHtmlPage *page, const RlBlock *block);
