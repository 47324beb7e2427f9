#include "report/document/document.h"

#include <string.h>

/* A block, or a section where it has a subject. */
typedef struct {
    RlBlock block;
    RlSection section;
    void *subject;
} ReportPart;

struct RlReport {
    GStringChunk *strings;
    GArray *parts; /* ReportPart */
    RlView view;   /* of a section */
    RlTopic *topic;
};

static void clear_part(void *data)
{
    ReportPart *part = data;
    if (part->block.table)
        rl_table_free((RlTable *)part->block.table);
    g_free((void *)part->block.picture.wide.spots);
    g_free((void *)part->block.picture.narrow.spots);
    g_free(part->subject);
}

RlReport *rl_report_new(void)
{
    RlReport *report = g_new(RlReport, 1);
    *report = (RlReport){.strings = g_string_chunk_new(4096), .parts = g_array_new(FALSE, FALSE, sizeof(ReportPart))};
    g_array_set_clear_func(report->parts, clear_part);
    return report;
}

void rl_report_free(RlReport *report)
{
    g_array_unref(report->parts);
    g_string_chunk_free(report->strings);
    g_free(report->topic);
    g_free(report);
}

bool rl_report_shows_all(const RlReport *report)
{
    return report->view == RL_VIEW_BROWSER;
}

void rl_report_set_topic(RlReport *report, const RlTopic *topic, size_t size)
{
    report->topic = report->topic ? report->topic : g_memdup2(topic, size);
}

const RlTopic *rl_report_topic(const RlReport *report)
{
    return report->topic;
}

static void add_block(RlReport *report, RlBlock block, const char *text)
{
    ReportPart part = {.block = block};
    part.block.text = text ? rl_store_escaped(report->strings, text, "") : NULL;
    g_array_append_val(report->parts, part);
}

void rl_report_say(RlReport *report, RlTone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_block(report, (RlBlock){RL_BLOCK_PARAGRAPH, .tone = tone}, text);
}

void rl_report_item(RlReport *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_block(report, (RlBlock){.kind = RL_BLOCK_ITEM}, text);
}

RlTable *rl_report_table(RlReport *report, const char *title)
{
    RlTable *table = rl_table_new(report->strings, report->view == RL_VIEW_RECORDS);
    add_block(report, (RlBlock){RL_BLOCK_TABLE, .table = table}, title);
    return table;
}

bool rl_picture_is(const RlPicture *picture, const char *extension)
{
    const char *dot = picture->path ? strrchr(picture->path, '.') : NULL;
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static RlWebPicture copy_drawing(RlReport *report, RlWebPicture drawing)
{
    RlPictureSpot *spots = g_memdup2(drawing.spots, drawing.spot_count * sizeof *spots);
    for (size_t i = 0; i < drawing.spot_count; i++)
        spots[i].text = rl_store_escaped(report->strings, spots[i].text, "\n");
    drawing.markup = drawing.markup ? g_string_chunk_insert(report->strings, drawing.markup) : NULL;
    drawing.spots = spots;
    return drawing;
}

void rl_report_figure(RlReport *report, RlPicture picture, const char *caption)
{
    picture.wide = copy_drawing(report, picture.wide);
    picture.narrow = copy_drawing(report, picture.narrow);
    picture.path = picture.path ? rl_store_escaped(report->strings, picture.path, "") : NULL;
    picture.text = picture.text ? rl_store_escaped(report->strings, picture.text, "\n") : NULL;
    add_block(report, (RlBlock){RL_BLOCK_FIGURE, .picture = picture}, caption);
}

void rl_report_section(RlReport *report, RlSection section, const void *subject, size_t size)
{
    ReportPart part = {.section = section, .subject = g_memdup2(subject, size)};
    g_array_append_val(report->parts, part);
}

static RlSectionBuilder *builder_for(const RlSection *section, RlView view)
{
    if (view == RL_VIEW_RECORDS)
        return section->records;
    if (view == RL_VIEW_PAPER && section->paper)
        return section->paper;
    return view == RL_VIEW_SCREEN && section->screen ? section->screen : section->page;
}

static bool is_shown(const RlBlock *block, RlView view)
{
    const RlTable *table = block->table;
    if (!table)
        return view != RL_VIEW_RECORDS;
    g_assert(table->cells->len % table->columns == 0);
    return rl_table_rows(table) > 1;
}

static void collect_blocks(const RlReport *report, RlView view, RlReportView *out)
{
    for (guint i = 0; i < report->parts->len; i++) {
        const ReportPart *part = &g_array_index(report->parts, ReportPart, i);
        if (part->subject) {
            RlReport *section = rl_report_new();
            section->view = view;
            g_ptr_array_add(out->sections, section);
            builder_for(&part->section, view)(section, part->subject);
            collect_blocks(section, view, out);
        } else if (is_shown(&part->block, view)) {
            g_array_append_val(out->blocks, part->block);
        }
    }
}

guint rl_blocks_answer(const RlBlock *blocks, size_t count)
{
    guint answer = 0;
    while (answer < count && blocks[answer].kind == RL_BLOCK_PARAGRAPH)
        answer++;
    bool last_leads_list = answer > 1 && answer < count && blocks[answer].kind == RL_BLOCK_ITEM;
    return answer - last_leads_list;
}

RlReportView rl_report_view(const RlReport *report, RlView view)
{
    RlReportView out = {g_array_new(FALSE, FALSE, sizeof(RlBlock)),
                        g_ptr_array_new_with_free_func((GDestroyNotify)rl_report_free)};
    collect_blocks(report, view, &out);
    return out;
}

void rl_report_view_clear(RlReportView *view)
{
    g_clear_pointer(&view->blocks, g_array_unref);
    g_clear_pointer(&view->sections, g_ptr_array_unref);
}
