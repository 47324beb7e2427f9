#include "report/formats/html/escape.h"

#include <string.h>

void rl_html_text(GString *out, const char *text)
{
    while (*text) {
        size_t plain = strcspn(text, "<>&\"'");
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (*text)
            g_string_append_printf(out, "&#%d;", *text++);
    }
}

void rl_html_attribute(GString *out, const char *name, const char *text)
{
    g_string_append_printf(out, " %s=\"", name);
    rl_html_text(out, text);
    g_string_append_c(out, '"');
}

void rl_html_element(GString *out, const char *tag, const char *text)
{
    g_string_append_printf(out, "<%s>", tag);
    rl_html_text(out, text);
    g_string_append_printf(out, "</%s>", tag);
}
