/* The formats in which a report is rendered. A new one is a file in this folder and a line in RL_RENDERERS. */
#pragma once

#include "report/document/document.h"

/* X(CONSTANT, name), where NAME.c defines rl_renderer_NAME. The first is the default. */
#define RL_RENDERERS(X)   \
    X(TEXT, text)         \
    X(CSV, csv)           \
    X(MARKDOWN, markdown) \
    X(LATEX, latex)       \
    X(HTML, html)

#define RL_FORMAT_CONSTANT(CONSTANT, name) RL_FORMAT_##CONSTANT,

typedef enum {
    RL_RENDERERS(RL_FORMAT_CONSTANT) RL_FORMAT_JSON, /* has no renderer: see report/json/writer.h */
} RlOutputFormat;

typedef struct {
    RlOutputFormat format;
    bool color;
    int width;        /* at which text wraps, or 0 */
    bool is_fragment; /* HTML is one element, to stand in another page such as a notebook */
} RlStyle;

typedef struct {
    RlView view;
    /* Appends a whole document. */
    void (*render)(const RlBlock *blocks, size_t count, RlStyle style, GString *out);
} RlRenderer;

#define RL_DECLARE_RENDERER(CONSTANT, name) extern const RlRenderer rl_renderer_##name;
RL_RENDERERS(RL_DECLARE_RENDERER)
