/* Reports as one web page that loads nothing. Its style and its script are html/page.css and html/page.js. */
#include "report/formats/html/escape.h"
#include "report/formats/html/parts.h"
#include "report/formats/renderer.h"

#include "page.css.h"
#include "page.js.h"

enum {
    SHA256_BYTES = 32,
};

/* How a Content-Security-Policy names the one style, or script, that it allows. */
static char *source_hash(const char *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[SHA256_BYTES];
    g_checksum_update(checksum, (const guchar *)source, -1);
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    return g_base64_encode(digest, sizeof digest);
}

/* The empty icon keeps a browser from asking a server for one. */
static void append_head(GString *out, const char *title)
{
    g_autofree char *style = source_hash(page_css), *script = source_hash(page_js);
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\" class=\"rl-document\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'sha256-%s'; script-src 'sha256-%s'; img-src data:; base-uri 'none'; "
        "form-action 'none'; require-trusted-types-for 'script'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta name=\"generator\" content=\"roofline " RL_VERSION "\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n",
        style, script);
    rl_html_element(out, "title", title);
    g_string_append_printf(out, "\n<style>%s</style>\n</head>\n<body>\n", page_css);
}

static bool is_item(const RlBlock *blocks, size_t count, size_t index)
{
    return index < count && blocks[index].kind == RL_BLOCK_ITEM;
}

static void append_paragraph(GString *out, const RlBlock *block, bool leads_list)
{
    static const char *const openings[] = {[RL_TONE_PLAIN] = "<p>",
                                           [RL_TONE_STRONG] = "<p class=\"rl-strong\">",
                                           [RL_TONE_FAINT] = "<p class=\"rl-faint\">",
                                           [RL_TONE_WARNING] = "<p class=\"rl-warning\">"};
    bool is_heading = leads_list && block->tone == RL_TONE_PLAIN && g_str_has_suffix(block->text, ":");
    g_string_append(out, is_heading ? "<h2>" : openings[block->tone]);
    rl_html_text(out, block->text);
    g_string_append(out, is_heading ? "</h2>\n" : "</p>\n");
}

/* Appends those from `first` up to `end`, in a division of that class; nothing if there are none. */
static void append_blocks(RlHtmlPage *page, const char *class, const RlBlock *blocks, size_t first, size_t end)
{
    GString *out = page->out;
    if (first == end)
        return;
    g_string_append_printf(out, "<div class=\"%s\">\n", class);
    for (size_t i = first; i < end; i++) {
        const RlBlock *block = &blocks[i];
        if (block->kind == RL_BLOCK_TABLE) {
            rl_html_table(page, block);
        } else if (block->kind == RL_BLOCK_FIGURE) {
            rl_html_figure(page, block);
        } else if (block->kind == RL_BLOCK_ITEM) {
            g_string_append(out, i > first && is_item(blocks, end, i - 1) ? "" : "<ul>\n");
            rl_html_element(out, "li", block->text);
            g_string_append(out, is_item(blocks, end, i + 1) ? "\n" : "\n</ul>\n");
        } else {
            append_paragraph(out, block, is_item(blocks, end, i + 1));
        }
    }
    g_string_append(out, "</div>\n");
}

/* The paragraphs that open a report are its answer. The figures after them stand beside the rest, given room. */
static void append_report(GString *out, const RlBlock *blocks, size_t count, size_t first)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    RlHtmlPage page = {out, keys};
    size_t answered = first + rl_blocks_answer(blocks + first, count - first), drawn = answered;
    while (drawn < count && blocks[drawn].kind == RL_BLOCK_FIGURE)
        drawn++;
    append_blocks(&page, "rl-answer", blocks, first, answered);
    g_string_append(out, drawn > answered && drawn < count ? "<div class=\"rl-beside\">\n" : "<div>\n");
    append_blocks(&page, "rl-charts", blocks, answered, drawn);
    append_blocks(&page, "rl-details", blocks, drawn, count);
    g_string_append(out, "</div>\n");
}

static void render(const RlBlock *blocks, size_t count, RlStyle style, GString *out)
{
    bool has_title = count > 0 && blocks[0].kind == RL_BLOCK_TITLE;
    const char *title = has_title ? blocks[0].text : "roofline";
    if (!style.is_fragment)
        append_head(out, title);
    /* Without the last two classes, a notebook would typeset what stands between two dollar signs. */
    g_string_append(out, "<div class=\"roofline tex2jax_ignore mathjax_ignore\">\n");
    if (style.is_fragment) {
        g_string_append_printf(out, "<style>%s</style>\n", page_css);
    } else {
        g_string_append(out, "<header>");
        rl_html_element(out, "h1", title);
        g_string_append(out, "</header>\n");
    }
    append_report(out, blocks, count, has_title);
    if (!style.is_fragment)
        g_string_append(out, "<footer>Made by roofline " RL_VERSION ".</footer>\n");
    g_string_append_printf(out, "<script>%s</script>\n</div>\n%s", page_js,
                           style.is_fragment ? "" : "</body>\n</html>\n");
}

const RlRenderer rl_renderer_html = {RL_VIEW_BROWSER, render};
