#include "core/escape.h"

#include <string.h>

/* What could move a terminal's cursor, or reorder the text round it. */
static bool is_control(gunichar letter)
{
    return g_unichar_iscntrl(letter) || (letter >= 0x2028 && letter <= 0x202e) ||
           (letter >= 0x2066 && letter <= 0x2069);
}

char *rl_escape_controls(const char *text, const char *allowed)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *visible = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!is_control(letter) || strchr(allowed, *at))
            g_string_append_unichar(visible, letter);
        else if (letter == '\n' || letter == '\t')
            g_string_append(visible, letter == '\n' ? "\\n" : "\\t");
        else
            g_string_append_printf(visible, letter < 0x100 ? "\\x%02x" : "\\u%04x", letter);
    }
    return g_string_free(visible, FALSE);
}

/* \$, \textmu, \texttimes and their like come from the TS1 fonts, which are bitmaps without cm-super. */
static const char *latex_for(const char *at)
{
    static const char *const ascii[128] = {
        ['\\'] = "\\texttt{\\char92}",
        ['^'] = "\\textasciicircum{}",
        ['~'] = "\\textasciitilde{}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['|'] = "\\textbar{}",
        ['`'] = "\\`{}",
        ['"'] = "\\texttt{\\char34}",
        ['$'] = "{\\char36}",
        ['['] = "{[}",
        [']'] = "{]}",
        ['*'] = "{*}",
        ['#'] = "\\#",
        ['%'] = "\\%",
        ['&'] = "\\&",
        ['_'] = "\\_",
        ['{'] = "\\{",
        ['}'] = "\\}",
    };
    static const struct {
        gunichar letter;
        const char *latex;
    } symbols[] = {
        {U'µ', "$\\mu$"}, {U'μ', "$\\mu$"}, {U'×', "$\\times$"},  {U'±', "$\\pm$"},         {U'…', "\\dots{}"},
        {U'−', "$-$"},    {U'²', "$^2$"},   {U'³', "$^3$"},       {U'°', "$^\\circ$"},      {U'·', "$\\cdot$"},
        {U'≤', "$\\le$"}, {U'≥', "$\\ge$"}, {U'≈', "$\\approx$"}, {U'→', "$\\rightarrow$"},
    };
    gunichar letter = g_utf8_get_char(at);
    if (letter == '-' && at[1] == '-')
        return "-{}";
    if (letter < G_N_ELEMENTS(ascii))
        return ascii[letter];
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (symbols[i].letter == letter)
            return symbols[i].latex;
    return NULL;
}

void rl_escape_latex(GString *out, const char *text, int unbroken)
{
    int run = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        run = *at == ' ' ? 0 : run + 1;
        if (unbroken > 0 && run > unbroken)
            g_string_append(out, "\\allowbreak{}");
        const char *latex = latex_for(at);
        g_string_append_len(out, latex ? latex : at, latex ? -1 : g_utf8_next_char(at) - at);
    }
}
