/* lscpu, as text in each layout of util-linux, and as JSON. */
#include "backend/cpu/architecture.h"
#include "import/devices/facts.h"
#include "import/devices/foreign_json.h"
#include "import/number.h"

#include <math.h>
#include <string.h>

/* A line's label, after any marks of a quotation. */
#define FIELD(label) "^[ >#|*\\xe2\\x80\\xa2]{0,8}" label " ?: ?"
#define CORES "Core\\(s\\) per (?:socket|cluster)"
#define MODEL_NAME FIELD("Model name")

typedef struct {
    RlRegexes *regexes;
    const char *text;
} Report;

static double number(const Report *report, const char *pattern)
{
    g_autofree char *found = rl_regex_find(report->regexes, pattern, report->text);
    /* Whatever the locale, lscpu groups no digits. */
    return found ? g_ascii_strtod(g_strdelimit(found, ",", '.'), NULL) : 0;
}

#define NUMBER(report, label) number(report, FIELD(label) "(\\d{1,9}(?:[.,]\\d{1,6})?)")

static void read_architecture(const Report *report, RlFacts *facts)
{
    g_autofree char *vendor = rl_regex_find(report->regexes, FIELD("Vendor ID") "(\\w+)", report->text);
    const char *known =
        rl_cpu_architecture(vendor ? vendor : "", (int)NUMBER(report, "CPU family"), (int)NUMBER(report, "Model"));
    /* On Arm, lscpu names the core and not the chip. */
    g_autofree char *core = rl_regex_find(report->regexes, "^((?:Neoverse|Cortex)-\\w+)$", facts->name);
    g_autofree char *lower = g_ascii_strdown(core ? core : known, -1);
    g_strlcpy(facts->architecture, lower, sizeof facts->architecture);
}

/* The catalogue's clock, which is that of all cores under load, replaces this one. */
static void read_clock(const Report *report, RlFacts *facts)
{
    const double highest = 1e6 * NUMBER(report, "CPU max MHz");
    const double named = 1e9 * number(report, MODEL_NAME "[^\\n@]*@ ?(\\d\\.\\d{1,3}) ?GHz");
    /* On x86, BogoMIPS are twice the megahertz of the time-stamp counter, which runs at the base clock. */
    const double base = NUMBER(report, "CPU family") > 0 ? 1e6 * round(NUMBER(report, "BogoMIPS") / 2) : 0;
    const double clock = highest > 0 ? highest : named > 0 ? named : base > 0 ? base : 1e6 * NUMBER(report, "CPU MHz");
    rl_facts_offer(facts, RL_KEY_CLOCK, clock, RL_ORIGIN_ESTIMATED);
    facts->clock_doubt = highest > 0 ? "the highest that one core reaches, so the peaks may be too high"
                                     : "the base clock, so the peaks may be too low";
}

/* In bytes, or 0. Before util-linux 2.34 a size was that of one cache, and was spelled "32K"; since, it is their sum.
 */
static double cache_size(const Report *report, const char *pattern, bool *is_of_one)
{
    g_autofree char *size = rl_regex_find(report->regexes, pattern, report->text);
    if (!size)
        return 0;
    char *unit;
    const double value = g_ascii_strtod(g_strdelimit(size, ",", '.'), &unit);
    unit += *unit == ' ';
    *is_of_one = !unit[1];
    const char prefix = g_ascii_toupper(*unit);
    return value * (prefix == 'K' ? 0x1p10 : prefix == 'M' ? 0x1p20 : 0x1p30);
}

#define CACHE(level) FIELD(level "(?: cache)?") "(\\d{1,9}(?:[.,]\\d{1,3})? ?[KMG](?:iB)?)\\b"

static void offer_cache(RlFacts *facts, RlKey key, double bytes)
{
    rl_facts_offer(facts, key, 1024 * round(bytes / 1024), RL_ORIGIN_REPORTED);
}

static void read_caches(const Report *report, RlFacts *facts)
{
    const bool is_intel = rl_regex_matches(report->regexes, "GenuineIntel", report->text);
    const bool has_own_l2 = NUMBER(report, "CPU family") > 0 && *facts->architecture &&
                            !rl_regex_matches(report->regexes, "knights|alder|arrow", facts->architecture);
    bool is_of_one = false;
    const double l1 = cache_size(report, CACHE("L1d"), &is_of_one);
    offer_cache(facts, RL_KEY_L1_SIZE, is_of_one ? l1 : l1 / (facts->cores * facts->sockets));
    /* The old layout does not say how many cores share a cache. Intel has one L3 in a socket, and AMD several. */
    const double l2 = cache_size(report, CACHE("L2"), &is_of_one);
    offer_cache(facts, RL_KEY_L2_SIZE, !is_of_one ? l2 / facts->sockets : has_own_l2 ? l2 * facts->cores : 0);
    const double l3 = cache_size(report, CACHE("L3"), &is_of_one);
    offer_cache(facts, RL_KEY_L3_SIZE, !is_of_one ? l3 / facts->sockets : is_intel ? l3 : 0);
}

static void read_cores(const Report *report, RlFacts *facts)
{
    const double sockets = NUMBER(report, "Socket\\(s\\)"), clusters = NUMBER(report, "Cluster\\(s\\)");
    const double cores = floor(NUMBER(report, CORES)) * floor(fmax(1, clusters > 0 ? clusters : sockets));
    facts->sockets = floor(fmax(1, sockets));
    /* A hypervisor may call each core a socket. Only a socket with a memory node of its own brings memory channels. */
    if (rl_regex_matches(report->regexes, FIELD("Hypervisor vendor"), report->text)) {
        facts->sockets = floor(fmin(facts->sockets, fmax(1, NUMBER(report, "NUMA node\\(s\\)"))));
        rl_facts_remark(facts, "virtual",
                        "it is a virtual machine, which may get only a share of the caches and the memory bandwidth");
    }
    if (facts->sockets > RL_FACTS_MOST_SOCKETS || fmod(cores, facts->sockets) != 0)
        facts->sockets = 1;
    facts->cores = cores / facts->sockets;
}

/* An Arm chip with several kinds of core has a paragraph for each. Returns how many, and that of the fastest. */
static guint find_fastest_cores(const Report *report, char **fastest)
{
    g_auto(GStrv) paragraphs = g_regex_split(rl_regex(report->regexes, "(?=" MODEL_NAME ")"), report->text, 0);
    guint kinds = 0;
    double best = -1;
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        const Report kind = {report->regexes, *paragraph};
        if (NUMBER(&kind, CORES) == 0 || !rl_regex_matches(kind.regexes, MODEL_NAME, kind.text))
            continue;
        kinds++;
        if (NUMBER(&kind, "CPU max MHz") >= best) {
            best = NUMBER(&kind, "CPU max MHz");
            g_free(*fastest);
            *fastest = g_strdup(*paragraph);
        }
    }
    return kinds;
}

static bool read_machine(RlImport *import, const char *text, GError **error)
{
    Report report = {import->regexes, text};
    if (NUMBER(&report, CORES) < 1)
        return true;
    g_autofree char *fastest = NULL;
    const bool is_mixed = find_fastest_cores(&report, &fastest) > 1;
    report.text = is_mixed ? fastest : text;
    g_autofree char *name = rl_regex_find(import->regexes, MODEL_NAME "([^\\n]*)", report.text);
    RlFacts *facts = rl_import_facts(import, "lscpu", name ? name : "", true, RL_JOIN_ACROSS_REPORTS, error);
    /* Two machines with the same processor may differ in its number. */
    if (facts && facts->cores > 0)
        facts = rl_import_facts(import, "lscpu", name ? name : "", true, RL_JOIN_NEVER, error);
    if (!facts)
        return false;
    read_architecture(&report, facts);
    read_cores(&report, facts);
    read_clock(&report, facts);
    if (is_mixed)
        rl_facts_remark(facts, "cores", "it has several kinds of core, and only the fastest kind is described");
    else
        read_caches(&report, facts);
    return true;
}

static bool read_text(RlImport *import, const char *text, GError **error)
{
    if (rl_regex_matches(import->regexes, FIELD("Architecture"), text))
        return rl_facts_read_parts(import, text, FIELD("Architecture"), read_machine, error);
    return rl_facts_read_parts(import, text, "\\A", read_machine, error);
}

/* jansson limits the depth. */
static void append_fields(GString *text, const json_t *fields)
{
    size_t i;
    json_t *entry;
    json_array_foreach(fields, i, entry)
    {
        const char *field = rl_foreign_json_text(entry, "field"), *data = rl_foreign_json_text(entry, "data");
        if (field && data)
            g_string_append_printf(text, "%s %s\n", field, data);
        append_fields(text, json_object_get(entry, "children"));
    }
}

static bool read_json(RlImport *import, const char *json, GError **error)
{
    json_auto_t *root = rl_foreign_json_load(import->regexes, json, error);
    g_autoptr(GString) text = g_string_new(NULL);
    append_fields(text, json_object_get(root, "lscpu"));
    return root && read_text(import, text->str, error);
}

const RlDeviceFormat rl_format_lscpu_text = {"lscpu", FIELD(CORES) "\\d", read_text};
const RlDeviceFormat rl_format_lscpu_json = {"lscpu", "\"lscpu\"\\s*:\\s*\\[", read_json};
