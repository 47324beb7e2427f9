/* What a report is about. It borrows all that it points to. */
#pragma once

#include "models/explain/standings.h"
#include "report/document/document.h"

struct RlTopic {
    enum {
        RL_TOPIC_ANALYSIS,   /* `study` and `results` */
        RL_TOPIC_COMPARISON, /* likewise */
        RL_TOPIC_CHART,      /* `study`; the report has its chart already */
        RL_TOPIC_RANKING,    /* `standings` */
        RL_TOPIC_DEVICES,    /* `devices`, or NULL for a list of them */
    } kind;
    const RlStudy *study;
    const RlResult *results;
    const RlStandings *standings;
    const GPtrArray *devices; /* RlDevice */
};

static inline void rl_report_about(RlReport *report, RlTopic topic)
{
    rl_report_set_topic(report, &topic, sizeof topic);
}
