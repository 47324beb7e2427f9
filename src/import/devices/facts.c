#include "import/devices/facts.h"

#include "import/number.h"
#include "import/regex.h"
#include "import/row.h"

#include <string.h>

enum {
    LONGEST_NAME = 160,
    LONGEST_PART = 1 << 16
};

static char *tidy_name(RlRegexes *regexes, const char *name)
{
    /* PoCL puts its own driver and target first. */
    g_autofree char *prefix =
        rl_regex_find(regexes, "^((?:pthread|cpu|basic)-(?:[-a-z0-9]{1,24}-(?=intel|amd))?)", name);
    name += prefix && g_str_has_prefix(name, prefix) ? strlen(prefix) : 0;
    g_autofree char *valid = g_utf8_make_valid(name, (gssize)strnlen(name, LONGEST_NAME));
    g_autoptr(GString) tidy = g_string_new(g_strstrip(g_strdelimit(valid, "\t\n\r", ' ')));
    while (g_string_replace(tidy, "  ", " ", 0) > 0)
        continue;
    g_string_replace(tidy, " 0 @", " @", 1); /* a Xeon before "v2" */
    g_string_replace(tidy, "\u2026", "...", 1);
    return g_strdup(tidy->len > 0 ? tidy->str : "Unnamed device");
}

RlFacts *rl_facts_new(RlRegexes *regexes, const char *tool, const char *name)
{
    RlFacts *facts = g_new0(RlFacts, 1);
    facts->regexes = regexes;
    facts->name = tidy_name(regexes, name);
    facts->naming = g_str_has_suffix(facts->name, "...") ? RL_NAMING_CUT : RL_NAMING_WHOLE;
    facts->tools = g_strdup(tool);
    facts->remarks = g_array_new(FALSE, FALSE, sizeof(RlNote));
    facts->streams = g_array_new(FALSE, FALSE, sizeof(RlStreamRun));
    rl_facts_find_architecture(facts, facts->name);
    return facts;
}

void rl_facts_free(RlFacts *facts)
{
    g_free(facts->name);
    g_free(facts->tools);
    g_array_unref(facts->remarks);
    g_array_unref(facts->streams);
    g_free(facts);
}

void rl_facts_add_tool(RlFacts *facts, const char *tool)
{
    if (strstr(facts->tools, tool))
        return;
    g_autofree char *earlier = facts->tools;
    facts->tools = g_strconcat(earlier, " and ", tool, NULL);
}

void rl_facts_remark(RlFacts *facts, const char *subject, const char *text)
{
    g_array_append_vals(facts->remarks, &(RlNote){(char *)subject, (char *)text}, 1);
}

void rl_facts_merge(RlFacts *facts, const RlFacts *from)
{
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        if (key != RL_KEY_UNITS)
            rl_facts_offer(facts, key, from->figures[key].value, from->figures[key].origin);
    rl_facts_add_tool(facts, from->tools);
    facts->ecc = facts->ecc ? facts->ecc : from->ecc;
    facts->driver = facts->driver ? facts->driver : from->driver;
    facts->power_limit = facts->power_limit > 0 ? facts->power_limit : from->power_limit;
    facts->dispatch = facts->dispatch > 0 ? facts->dispatch : from->dispatch;
    g_array_append_vals(facts->remarks, from->remarks->data, from->remarks->len);
    g_array_append_vals(facts->streams, from->streams->data, from->streams->len);
}

bool rl_names_a_cpu(RlRegexes *regexes, const char *name)
{
    return rl_regex_matches(
        regexes, "^(?:pthread|cpu|basic)\\b|\\bCPU\\b|Processor|APU|Xeon|EPYC|Ryzen|Core\\(TM\\)|\\d-Core|llvmpipe",
        name);
}

RlFacts *rl_import_facts(RlImport *import, const char *tool, const char *name, bool is_cpu, RlJoin join, GError **error)
{
    g_autofree char *tidy = tidy_name(import->regexes, name);
    for (guint i = 0; join != RL_JOIN_NEVER && i < import->facts->len; i++) {
        RlFacts *facts = import->facts->pdata[i];
        if ((facts->report == import->reports && join != RL_JOIN_ALWAYS) || facts->is_cpu != is_cpu ||
            !rl_title_equal(facts->name, tidy))
            continue;
        rl_facts_add_tool(facts, tool);
        facts->report = import->reports;
        return facts;
    }
    if (import->facts->len == RL_IMPORT_MAX_DEVICES) {
        rl_fail(error, RL_ERROR_INPUT, "more than the limit of %d devices", RL_IMPORT_MAX_DEVICES);
        return NULL;
    }
    RlFacts *facts = rl_facts_new(import->regexes, tool, name);
    facts->is_cpu = is_cpu;
    facts->report = import->reports;
    g_ptr_array_add(import->facts, facts);
    return facts;
}

void rl_facts_offer(RlFacts *facts, RlKey key, double value, RlOrigin origin)
{
    RlFigure *figure = &facts->figures[key];
    const bool is_time = rl_keys[key].dimension == RL_SECONDS;
    if (!(value >= (is_time ? 1e-12 : 1) && value < 1e20))
        return;
    if (figure->value == 0 || (is_time ? value < figure->value : value > figure->value)) {
        figure->value = value;
        figure->origin = origin;
    }
}

void rl_facts_set_capability(RlFacts *facts, double major, double minor)
{
    if (major >= 1 && major < 100 && minor < 10)
        g_snprintf(facts->architecture, sizeof facts->architecture, "sm_%d%d", (int)major, (int)minor);
}

void rl_facts_find_architecture(RlFacts *facts, const char *text)
{
    /* Some drivers give only the chip's name. */
    static const struct {
        const char *pattern, *architecture;
    } chips[] = {
        {"\\b(?:Tahiti|Pitcairn|Cape ?verde|Oland|Hainan|Bonaire|Hawaii|Spectre|Kalindi|Mullins)\\b", "gfx700"},
        {"\\b(?:Iceland|Tonga|Carrizo|Fiji|Ellesmere|Baffin|Polaris\\d*)\\b", "gfx803"},
        {"\\bnavi1\\d\\b", "gfx1010"},
        {"\\bnavi2\\d\\b", "gfx1030"},
        {"\\bnavi3\\d\\b", "gfx1100"},
        {"\\bGen9\\b", "gen9.5"},
        {"\\bGK20A\\b", "sm_32"},
        {"\\bTegra X1\\b", "sm_53"},
        {"\\bTegra X2\\b", "sm_62"},
        {"^Xavier$", "sm_72"},
        {"^Orin$", "sm_87"},
    };
    g_autofree char *found = rl_regex_find(facts->regexes, "\\b(sm_\\d{2,3}|gfx\\d[0-9a-f]{2,3})", text);
    for (size_t i = 0; !found && i < G_N_ELEMENTS(chips); i++)
        found = rl_regex_matches(facts->regexes, chips[i].pattern, text) ? g_strdup(chips[i].architecture) : NULL;
    for (size_t i = 0; found && i <= strlen(found); i++)
        facts->architecture[i] = g_ascii_tolower(found[i]);
}

void rl_facts_read(RlFacts *facts, const RlFactPattern *table, const char *text)
{
    bool found[RL_KEY_COUNT] = {0};
    for (const RlFactPattern *fact = table; fact->pattern; fact++) {
        g_autofree char *quantity = found[fact->key] ? NULL : rl_regex_find(facts->regexes, fact->pattern, text);
        const RlNumberStyle style = {0};
        double value, unit_value;
        const char *unit;
        if (!quantity ||
            rl_number_read(quantity, style, !strpbrk(quantity, "Gg"), &value, &unit) != RL_READING_NUMBER ||
            !rl_number_unit(unit, true, &unit_value))
            continue;
        /* Every one of these tools means MHz by a bare clock. */
        unit_value *= !*unit && rl_keys[fact->key].dimension == RL_HERTZ ? 1e6 : 1;
        rl_facts_offer(facts, fact->key, value * unit_value * fact->scale, RL_ORIGIN_REPORTED);
        found[fact->key] = true;
    }
}

bool rl_facts_read_parts(RlImport *import, const char *text, const char *start,
                         bool (*read)(RlImport *import, const char *part, GError **error), GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (bool more = g_regex_match(rl_regex(import->regexes, start), text, 0, &match); more;) {
        int from, to = G_MAXINT;
        g_match_info_fetch_pos(match, 0, &from, NULL);
        more = g_match_info_next(match, NULL);
        if (more)
            g_match_info_fetch_pos(match, 0, &to, NULL);
        g_autofree char *part = g_strndup(text + from, MIN((size_t)(to - from), LONGEST_PART));
        if (!read(import, part, error))
            return false;
    }
    return true;
}
