/* What clpeak 1 and 2 print. */
#include "import/devices/clpeak.h"
#include "import/number.h"
#include "import/regex.h"
#include "import/row.h"

#include <string.h>

typedef struct {
    RlImport *import;
    RlFacts *facts;
    char backend[32], test[128], unit[16];
} Reader;

/* "Single-precision compute (GFLOPS)" */
static void read_title(Reader *reader, char *line)
{
    char *unit = strrchr(line, '(');
    if (!unit || !rl_regex_matches(reader->import->regexes, "^\\(\\w{1,12}\\)$", unit))
        return;
    g_strlcpy(reader->unit, unit + 1, strlen(unit) - 1);
    *unit = '\0';
    g_strlcpy(reader->test, g_strstrip(line), sizeof reader->test);
}

static bool read_line(Reader *reader, char *line, GError **error)
{
    /* A quotation's marks. */
    line = g_strchomp(line + strspn(line, " >#|"));
    char *colon = strchr(line, ':');
    if (reader->facts && rl_regex_matches(reader->import->regexes, "^No double precision support", line))
        reader->facts->figures[RL_KEY_LANES_FP64].origin = RL_ORIGIN_REPORTED;
    if (!colon || (g_str_has_suffix(line, ")") && colon[1] != ' ')) {
        read_title(reader, line);
        return true;
    }
    *colon = '\0';
    const char *label = g_strchomp(line), *value = g_strchug(colon + 1);
    if (rl_title_equal(label, "Backend")) {
        g_strlcpy(reader->backend, value, sizeof reader->backend);
    } else if (rl_regex_matches(reader->import->regexes, "^Device(?: \\d+)?$", label)) {
        *reader->test = '\0';
        reader->facts = rl_clpeak_device(reader->import, reader->backend, value, error);
        return reader->facts != NULL;
    } else if (reader->facts && rl_title_equal(label, "Kernel launch latency") && g_str_has_suffix(value, " us")) {
        g_autofree char *number = g_strndup(value, strlen(value) - strlen(" us"));
        rl_clpeak_result(reader->facts, label, "", "us", rl_number_plain(number));
    } else if (reader->facts && *reader->test) {
        rl_clpeak_result(reader->facts, reader->test, label, reader->unit, rl_number_plain(value));
    } else if (reader->facts) {
        rl_clpeak_property(reader->facts, label, value);
    }
    return true;
}

static bool read_text(RlImport *import, const char *text, GError **error)
{
    Reader reader = {.import = import};
    const char *end = text + strlen(text);
    for (RlTextLine line; rl_line_take(&text, end, &line);) {
        g_autofree char *copy = g_strndup(line.text, line.length);
        if (!read_line(&reader, copy, error))
            return false;
    }
    return true;
}

const RlDeviceFormat rl_format_clpeak_text = {
    "clpeak", "\\((?:GBPS|[GT]FLOPS|GI?OPS)\\) ?\\n[ >#|\\n]{0,40}\\w+(?: [MS]T)? ?:", read_text};
