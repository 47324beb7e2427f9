/* A chart's description: panels of series and labels, in the units of the data. plots/layout puts it on a page. */
#pragma once

#include "device/device.h"
#include "plots/charts/canvas.h"

enum {
    RL_INK = 0x1a1a1a,
    RL_INK_ON_FILL = 0x101010, /* unlike RL_INK, it stays dark on a dark web page */
    RL_INK_SOFT = 0x666666,
    RL_INK_GUIDE = 0x999999,
    RL_INK_GRID = 0xe8e8e8,
    RL_MAX_PENS = 8,
    RL_MAX_ANCHORS = 2 * RL_MAX_PENS,
};

typedef enum {
    RL_DASH_SOLID,
    RL_DASH_DASHED,
    RL_DASH_DASH_DOT,
    RL_DASH_DOTTED,
    RL_DASH_COUNT,
} RlDash;

typedef enum {
    RL_MARKER_NONE,
    RL_MARKER_CIRCLE,
    RL_MARKER_SQUARE,
    RL_MARKER_TRIANGLE,
    RL_MARKER_DIAMOND,
    RL_MARKER_DOWN_TRIANGLE,
    RL_MARKER_COUNT,
} RlMarker;

/* Draws a line if it has a width, markers if it has a marker, and bars or an area if it fills. */
typedef struct {
    guint32 colour;
    RlDash dash;
    double width;
    double radius;
    RlMarker marker;
    bool hollow;
    bool has_halo; /* a white edge parts its marker from those under it */
    bool fills;
    bool dark; /* its fill needs white text */
} RlPen;

/* Pens differ in colour, for colour-blind readers too, and in dash or marker. Fills differ in lightness. */
RlPen rl_pen_line(size_t index);
RlPen rl_pen_marks(size_t index, bool hollow);
RlPen rl_pen_fill(size_t index);

/* A thin grey line, such as a leader or a ridge marker. */
RlPen rl_pen_guide(RlDash dash);

/* From back to front. */
typedef enum {
    RL_SERIES_AREA,        /* a polygon, which labels may cover */
    RL_SERIES_GUIDE,       /* lines between pairs of points, which break round labels */
    RL_SERIES_BARS,        /* pairs of opposite corners; the pen's width is that of a white edge */
    RL_SERIES_LINE,        /* a point whose x is NAN starts a new segment */
    RL_SERIES_LINE_MARKS,  /* small marks along a line; a label may stand near them */
    RL_SERIES_FAINT_MARKS, /* a crowd without names, which a leader may cross */
    RL_SERIES_MARKS,
} RlSeriesKind;

typedef struct {
    RlSeriesKind kind;
    const char *name; /* a comment in the script */
    RlPen pen;
    GArray *points; /* RlPoint */
    bool is_tie;    /* a guide that joins the marks of one name: a label on it would seem to name them */
} RlSeries;

typedef enum {
    RL_LABEL_POINT,  /* beside any one of the anchors, else at the end of a leader line */
    RL_LABEL_ALONG,  /* along the line between two anchors, else in the legend */
    RL_LABEL_BESIDE, /* upright, beside the line between two anchors, else nowhere */
    RL_LABEL_INSIDE, /* in the bar between two anchors, else nowhere */
} RlLabelKind;

typedef struct {
    RlLabelKind kind;
    const char *text;
    RlPen pen; /* of the thing labelled; the text takes its colour */
    RlPoint anchors[RL_MAX_ANCHORS];
    int anchor_count;     /* of RL_LABEL_POINT */
    double along;         /* its best place on a line: 0 at the first anchor, 1 at the second */
    bool above;           /* a point's label is best above it */
    bool overhangs;       /* it may start before the line does */
    bool precedes;        /* it may stand before a flat line, in line with it */
    bool counted;         /* leaving it out adds to the chart's `unnamed` */
    bool may_be_numbered; /* without room, it becomes a number that the legend explains */
    bool missed;          /* the layout found no room for it */
} RlLabel;

typedef struct {
    const char *title; /* without the unit */
    RlDimension dimension;
    bool log;
    bool binary;        /* ticks at powers of two */
    bool whole;         /* no ticks between whole numbers */
    const char *suffix; /* of each tick, or NULL */
    double low, high;
    bool fixed;            /* the user chose its range */
    GPtrArray *categories; /* const char *: if any, they stand at 0, 1 ... in place of numbers */
} RlAxis;

/* A row of a bar chart. Row N lies at y = -N. */
typedef struct {
    const char *name;
    const char *value; /* set to the right of the frame, or NULL */
    bool is_heading;   /* of the rows below it; set at the edge of the page */
} RlPanelRow;

/* What a mark, or the bar between two corners, says when it is pointed at. See details.h. */
typedef struct {
    RlPoint from, to;
    const char *text;
    const void *subject;
} RlChartDetail;

typedef struct {
    const char *title;
    RlAxis x, y;
    double height;     /* relative to the usual, where the canvas leaves it open */
    bool can_stretch;  /* it may grow taller, and its x axis longer, to fit the labels of its lines */
    bool keeps_height; /* even then */
    GArray *rows;      /* RlPanelRow: if any, they replace the y axis */
    GPtrArray *series; /* RlSeries, from back to front */
    GArray *labels;    /* RlLabel, of which the first get the best places */
    GArray *details;   /* RlChartDetail */
} RlPanel;

/* Unless the whole legend fits one row, each group has rows of its own. */
typedef enum {
    RL_LEGEND_SERIES,
    RL_LEGEND_LEVELS,
    RL_LEGEND_SYMBOLS,
    RL_LEGEND_LINES,   /* labels that found no room along their lines */
    RL_LEGEND_NUMBERS, /* labels of points that are shown as numbers */
    RL_LEGEND_GROUP_COUNT,
} RlLegendGroup;

typedef struct {
    RlLegendGroup group;
    const char *text;
    RlPen pen;
} RlLegendEntry;

typedef struct {
    RlCanvas canvas;
    const char *title;
    const char *caption; /* a sentence to set under it in a document; not drawn */
    bool shared_x;       /* only the last panel labels its x axis */
    GPtrArray *panels;   /* RlPanel, from the top down */
    GArray *legend;      /* RlLegendEntry */
    GPtrArray *notes;    /* const char *: what the chart leaves out, set at its foot */
    size_t unnamed;      /* points without a label */
    GStringChunk *strings;
} RlChart;

RlChart *rl_chart_new(const RlCanvas *canvas);
void rl_chart_free(RlChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlChart, rl_chart_free)

/* One line of valid UTF-8 that lives as long as the chart. All text that is not a literal passes through here. */
const char *rl_chart_text(RlChart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As rl_format(), with a true micro sign. */
RlText rl_chart_quantity(double value, RlDimension dimension);

/* Its axes cover nothing yet. */
RlPanel *rl_chart_add_panel(RlChart *chart);
void rl_chart_add_legend(RlChart *chart, RlLegendGroup group, const char *text, RlPen pen);
void rl_chart_add_note(RlChart *chart, const char *text);

RlSeries *rl_panel_add_series(RlPanel *panel, RlSeriesKind kind, const char *name, RlPen pen);
void rl_panel_add_label(RlPanel *panel, RlLabel label);

/* Returns the row's y. */
double rl_panel_add_row(RlPanel *panel, const char *name, const char *value);

/* Whether a point lies within both axes. */
bool rl_panel_shows(const RlPanel *panel, RlPoint point);

void rl_series_add(RlSeries *series, RlPoint point);
void rl_series_add_pair(RlSeries *series, RlPoint first, RlPoint second);

/* Widens the range to hold `value`, if the axis can show it. */
void rl_axis_cover(RlAxis *axis, double value);

/* Widens the range by shares of itself; an empty or very short range first grows to a readable one. */
void rl_axis_pad(RlAxis *axis, double below, double above);

/* Where a value lies, from 0 at the low end to 1 at the high end; and the reverse. */
double rl_axis_share(const RlAxis *axis, double value);
double rl_axis_value(const RlAxis *axis, double share);
