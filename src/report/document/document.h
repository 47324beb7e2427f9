/* A report: one document of sentences, tables and figures, which knows no format. See formats/formats.h to render it.
 * Pass text as it is, a user's included: each format escapes what it must. */
#pragma once

#include "report/document/table.h"

typedef struct RlReport RlReport;

RlReport *rl_report_new(void);
void rl_report_free(RlReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlReport, rl_report_free)

/* A paragraph. The answer comes first, as RL_TONE_STRONG. */
void rl_report_say(RlReport *report, RlTone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* An item of a list, which follows the paragraph before it without a gap. */
void rl_report_item(RlReport *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A table that the report owns. `title` may be NULL. A table without cells is left out, and readers are not shown a
 * column whose cells are all blank. */
RlTable *rl_report_table(RlReport *report, const char *title);

/* A part of a drawing that tells more when it is pointed at: a bar, or a mark if it has no size. */
typedef struct {
    double x, y, width, height; /* from the top left */
    const char *text;           /* lines, of which the first is a name */
    const void *subject;        /* as in rl_table_link(), or NULL */
} RlPictureSpot;

/* A chart inside a web page. */
typedef struct {
    const char *markup; /* SVG elements, which go into the page as they are */
    double width, height;
    const RlPictureSpot *spots;
    size_t spot_count;
} RlWebPicture;

/* A chart: a file, lines of text, or the same drawing for a wide screen and for a narrow one. */
typedef struct {
    const char *path; /* or NULL */
    const char *text; /* or NULL */
    bool is_wide;     /* it spans both columns of a paper */
    RlWebPicture wide, narrow;
} RlPicture;

/* Whether its file ends in `extension`, such as ".svg", in either case. */
bool rl_picture_is(const RlPicture *picture, const char *extension);

/* Copies the strings and the spots. */
void rl_report_figure(RlReport *report, RlPicture picture, const char *caption);

/* The ways to present a subject. Each format takes one of them. */
typedef enum {
    RL_VIEW_PAGE,    /* for readers */
    RL_VIEW_SCREEN,  /* the same, shortened where a terminal would scroll the answer away */
    RL_VIEW_BROWSER, /* the same, with every row */
    RL_VIEW_PAPER,   /* the same, or the one table that a paper would print */
    RL_VIEW_RECORDS, /* for programs: one flat table, whose columns do not depend on the data */
} RlView;

/* For a section's builder: whether its tables should have every row, however many. */
bool rl_report_shows_all(const RlReport *report);

typedef void RlSectionBuilder(RlReport *report, const void *subject);

/* A builder for each view. `page` serves where `screen` or `paper` is NULL. */
typedef struct {
    RlSectionBuilder *page, *screen, *records, *paper;
} RlSection;

/* Adds a part that is built only when the report is rendered, and only in the view that is needed: either view can cost
 * seconds. Copies the `size` bytes of `subject`; what they point to must outlive the report. */
void rl_report_section(RlReport *report, RlSection section, const void *subject, size_t size);

/* What a report is about, from which src/page chooses a title and charts. See report/topic.h. */
typedef struct RlTopic RlTopic;

/* Copies the `size` bytes of `topic`. The first topic of a report holds; one without any gives NULL. */
void rl_report_set_topic(RlReport *report, const RlTopic *topic, size_t size);
const RlTopic *rl_report_topic(const RlReport *report);

typedef enum {
    RL_BLOCK_PARAGRAPH,
    RL_BLOCK_ITEM,
    RL_BLOCK_TABLE,
    RL_BLOCK_FIGURE,
    RL_BLOCK_TITLE, /* of a web page */
} RlBlockKind;

typedef struct {
    RlBlockKind kind;
    const char *text; /* one line of valid UTF-8: the sentence, the figure's caption, or the table's title or NULL */
    RlTone tone;
    const RlTable *table;
    RlPicture picture;
} RlBlock;

/* How many of the first blocks are the answer: the paragraphs before any table, figure or list. */
guint rl_blocks_answer(const RlBlock *blocks, size_t count);

/* The blocks of a report in one view, with its sections built. It borrows from the report. */
typedef struct {
    GArray *blocks;      /* RlBlock */
    GPtrArray *sections; /* RlReport *, which own the sections' blocks */
} RlReportView;

RlReportView rl_report_view(const RlReport *report, RlView view);
void rl_report_view_clear(RlReportView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlReportView, rl_report_view_clear)
