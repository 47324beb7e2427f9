/* nvidia-smi: its table, -q, -L, and the CSV of --query-gpu.
 * The core clock is not read: the current one is mostly idle, and a GeForce never reaches its "Max". */
#include "import/devices/csv_table.h"
#include "import/devices/facts.h"

#include <string.h>

#define TOOL "nvidia-smi"

/* What a form says of one GPU. Any may be NULL, or a word such as "N/A". */
typedef enum {
    NAME,
    MEMORY,
    WATTS,
    MEMORY_CLOCK,
    ECC,
    LINK_GENERATION,
    LINK_WIDTH,
    CAPABILITY,
    DRIVER,
    MIG,
    FIELD_COUNT,
} Field;

static double number(const char *text)
{
    return text ? g_ascii_strtod(text, NULL) : 0;
}

static bool is(const char *text, const char *word)
{
    return text && g_ascii_strcasecmp(text, word) == 0;
}

static bool add_gpu(RlImport *import, char *const *fields, GError **error)
{
    if (!fields[NAME] || !*fields[NAME])
        return true;
    RlFacts *facts = rl_import_facts(import, TOOL, fields[NAME], false, RL_JOIN_ALWAYS, error);
    if (!facts)
        return false;
    rl_facts_offer(facts, RL_KEY_MEMORY, number(fields[MEMORY]) * 0x1p20, RL_ORIGIN_REPORTED);
    /* As in CUDA, a pin moves two bits in each cycle of this clock. */
    rl_facts_offer(facts, RL_KEY_MEMORY_RATE, number(fields[MEMORY_CLOCK]) * 2e6, RL_ORIGIN_REPORTED);
    if (number(fields[WATTS]) > facts->power_limit && number(fields[WATTS]) < 1e5)
        facts->power_limit = number(fields[WATTS]);
    if (is(fields[ECC], "Disabled") || is(fields[ECC], "Off"))
        facts->ecc = "off";
    else if (is(fields[ECC], "Enabled") || (fields[ECC] && g_ascii_isdigit(*fields[ECC]))) /* a count of errors */
        facts->ecc = "on";
    if (is(fields[DRIVER], "WDDM"))
        facts->driver = "wddm";
    if (number(fields[LINK_GENERATION]) > 0 && number(fields[LINK_WIDTH]) > 0)
        g_snprintf(facts->link, sizeof facts->link, "pcie%gx%g", number(fields[LINK_GENERATION]),
                   number(fields[LINK_WIDTH]));
    const char *capability = fields[CAPABILITY], *point = capability ? strpbrk(capability, ".,") : NULL;
    if (capability)
        rl_facts_set_capability(facts, (double)g_ascii_strtoull(capability, NULL, 10),
                                point ? (double)g_ascii_strtoull(point + 1, NULL, 10) : 0);
    if (is(fields[MIG], "Enabled"))
        rl_facts_remark(facts, "mig", "it is split into MIG instances, and these are the figures of the whole GPU");
    return true;
}

/* Each pattern's group is that field. */
static bool add_found(RlImport *import, const char *const *patterns, const char *text, GError **error)
{
    char *fields[FIELD_COUNT];
    for (Field field = 0; field < FIELD_COUNT; field++)
        fields[field] = patterns[field] ? rl_regex_find(import->regexes, patterns[field], text) : NULL;
    const bool is_added = add_gpu(import, fields, error);
    for (Field field = 0; field < FIELD_COUNT; field++)
        g_free(fields[field]);
    return is_added;
}

/* "| 0 Tesla T4 Off | 00000000:00:04.0 Off | 0 |", which one or two more lines follow. */
#define MODE "(?:On|Off|WDDM|TCC|MCDM|N/A)"
#define ROW "\\| \\d{1,3} ([^|\\n]{1,80}?) " MODE " ?\\| ?[0-9A-F]{4,8}:[0-9A-F]{2}:"

static bool read_row(RlImport *import, const char *part, GError **error)
{
    static const char *const patterns[FIELD_COUNT] = {
        [NAME] = (ROW),
        [MEMORY] = "\\A[^\\n]*\\n+[^\\n]*/ ?(\\d+) ?Mi?B",
        [WATTS] = "\\A[^\\n]*\\n+[^\\n]*/ ?(\\d+) ?W\\b",
        [ECC] = "\\A(?:\\|[^|\\n]*){2}\\| ?(\\w+)",
        [DRIVER] = "\\A\\|[^|\\n]* (WDDM) ?\\|",
        [MIG] = "\\A(?:[^\\n]*\\n+){2}[^\\n]*\\| (Enabled) \\|",
    };
    return add_found(import, patterns, part, error);
}

static bool read_table(RlImport *import, const char *text, GError **error)
{
    return rl_facts_read_parts(import, text, ROW, read_row, error);
}

#define PRODUCT "Product Name ?: ?([^\\n]*)\\n+[ >#%]*(?:Product Brand|Display Mode)"
/* From a heading of -q to a value that is at most three lines under it. */
#define UNDER(heading, label) heading " ?\\n(?:[^\\n]*\\n){0,3}?[ >#%]*" label " ?: ?"

static bool read_product(RlImport *import, const char *part, GError **error)
{
    static const char *const patterns[FIELD_COUNT] = {
        [NAME] = PRODUCT,
        /* A MIG instance has such a paragraph too, before the GPU's own. */
        [MEMORY] = "(?s:.*)" UNDER("FB Memory Usage", "Total") "(\\d+) Mi?B",
        [WATTS] = "^[ >#%]*(?:Current |Enforced )?Power Limit ?: ?(\\d+)",
        [MEMORY_CLOCK] = UNDER("Max Clocks", "Memory") "(\\d+) MHz",
        [ECC] = UNDER("ECC Mode", "Current") "(\\w+)",
        [LINK_GENERATION] = UNDER("PCIe Generation", "Max") "(\\d)",
        [LINK_WIDTH] = UNDER("Link Width", "Max") "(\\d+)x",
        [DRIVER] = UNDER("Driver Model", "Current") "(\\w+)",
        [MIG] = UNDER("MIG Mode", "Current") "(\\w+)",
    };
    return add_found(import, patterns, part, error);
}

static bool read_query(RlImport *import, const char *text, GError **error)
{
    return rl_facts_read_parts(import, text, PRODUCT, read_product, error);
}

#define LISTED "GPU \\d{1,3}: ([^\\n(]{1,80}) \\(UUID: GPU-"

static bool read_listed(RlImport *import, const char *part, GError **error)
{
    static const char *const patterns[FIELD_COUNT] = {[NAME] = LISTED};
    return add_found(import, patterns, part, error);
}

static bool read_list(RlImport *import, const char *text, GError **error)
{
    return rl_facts_read_parts(import, text, LISTED, read_listed, error);
}

#define CSV_HEADER                                                                         \
    "^(?=(?:[^\\n]*[,;])?[ \"]*name[ "                                                     \
    "\"]*(?:[,;]|$))(?=[^\\n]*(?:memory\\.(?:total|used|free)|driver_version|compute_cap|" \
    "clocks\\.|pcie?\\.|power\\.(?:limit|draw)|utilization\\.gpu))"

static bool read_csv_table(RlImport *import, const char *text, GError **error)
{
    const char *const *const titles[FIELD_COUNT] = {
        [NAME] = RL_TITLES("name"),
        [MEMORY] = RL_TITLES("memory.total [MiB]"),
        [WATTS] = RL_TITLES("enforced.power.limit [W]", "power.limit [W]"),
        [MEMORY_CLOCK] = RL_TITLES("clocks.max.memory [MHz]"),
        [ECC] = RL_TITLES("ecc.mode.current"),
        [LINK_GENERATION] = RL_TITLES("pcie.link.gen.max"),
        [LINK_WIDTH] = RL_TITLES("pcie.link.width.max"),
        [CAPABILITY] = RL_TITLES("compute_cap"),
        [DRIVER] = RL_TITLES("driver_model.current"),
        [MIG] = RL_TITLES("mig.mode.current"),
    };
    g_auto(RlCsvTable) csv;
    for (rl_csv_table_init(&csv, text); rl_csv_table_next(&csv);) {
        char *fields[FIELD_COUNT];
        for (Field field = 0; field < FIELD_COUNT; field++) {
            char *cell = (char *)rl_csv_row_cell(&csv.row, rl_csv_row_find(&csv.header, titles[field]));
            fields[field] = cell + strspn(cell, " ");
        }
        if (!add_gpu(import, fields, error))
            return false;
    }
    return true;
}

static bool read_csv(RlImport *import, const char *text, GError **error)
{
    return rl_facts_read_parts(import, text, CSV_HEADER, read_csv_table, error);
}

const RlDeviceFormat rl_format_smi_table = {TOOL, ROW, read_table};
const RlDeviceFormat rl_format_smi_query = {TOOL, PRODUCT, read_query};
const RlDeviceFormat rl_format_smi_list = {TOOL, LISTED, read_list};
const RlDeviceFormat rl_format_smi_csv = {TOOL, CSV_HEADER, read_csv};
