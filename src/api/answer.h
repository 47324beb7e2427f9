/* What a command of the library is made of. Each is a file in commands/. */
#pragma once

#include "api/query.h"
#include "core/context.h"
#include "report/analysis.h"
#include "report/formats/formats.h"
#include "report/json/writer.h"

/* One use of a command. It lasts as long as the answer, but for `words`. */
typedef struct {
    const RlContext *context;
    const char *const *words; /* only during `work` */
    const RooflineQuery *options;
    RlStyle style;              /* that the query asks for */
    bool is_silent;             /* the command prints no report, since its output went elsewhere */
    bool is_incomplete;         /* a part of the work failed, with a warning */
    const RlAnalysis *analysis; /* whose results may be written in parts, or NULL */
    GString *text;              /* if the command sets it, this is the answer in every format */
} RlInquiry;

/* `state` starts as `size` zeroed bytes. A function that a command does not need is NULL. */
typedef struct {
    const char *options; /* beside those of every command, as rl_query_check() takes them */
    size_t size;
    bool (*work)(RlInquiry *inquiry, void *state, GError **error);
    void (*report)(void *state, RlStyle style, RlReport *report);
    bool (*chart)(void *state, RlStyle style, RlReport *report, GError **error); /* a report that can fail */
    bool (*json)(void *state, RlJson *json, GError **error);
    GString *(*svg)(void *state, GError **error);
    void (*clear)(void *state); /* follows every `work`, even one that failed */
} RlAnswerer;

RooflineAnswer *rl_answer_new(const RlAnswerer *answerer, const RooflineContext *context, const RooflineQuery *query,
                              RooflineError **error);

/* Turns the failure of a part of the work into a warning, and clears it. */
void rl_inquiry_fail_in_part(RlInquiry *inquiry, GError **failure);
