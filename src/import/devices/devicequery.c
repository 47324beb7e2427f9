/* CUDA's deviceQuery, in each wording since CUDA 1, wherever it was pasted. */
#include "import/devices/facts.h"
#include "import/number.h"
#include "import/regex.h"

#include <string.h>

#define DEVICE "Device ?\\d{1,3} ?: ?\"([^\"\\n]{1,200})\""
/* The first line of a device after its name. */
#define CAPABILITY "(?:CUDA Capability Major(?:/Minor version| revision)|Major revision) number ?: ?\\d"
#define NAME_IN_SUMMARY "NumDevs = 1, Device0? = ([^,\\n]{1,200})"
#define IS "[ :]{1,4}"
#define NUMBER "\\d[\\d.,]{0,24}"

static const RlFactPattern specifications[] = {
    {"\\( ?(\\d+) ?\\) ?Multiprocessors", RL_KEY_UNITS, 1},
    {"Cores" IS "(\\d+) ?\\(MP\\)", RL_KEY_UNITS, 1},
    {"Number of multiprocessors" IS "(\\d+)", RL_KEY_UNITS, 1},
    {"\\( ?(\\d+) ?\\) ?CUDA Cores/MP", RL_KEY_LANES_FP32, 1},
    {"(\\d{1,4}) ?\\(Cores/MP\\)", RL_KEY_LANES_FP32, 1},
    {"(?<!Memory )Clock (?:rate|Speed)" IS "(" NUMBER " ?(?:[GM]Hz|k(?=ilohertz|Hz)))", RL_KEY_CLOCK, 1},
    /* Every kind of memory moves two bits a pin in each cycle of the clock that CUDA reports. */
    {"Memory Clock rate" IS "(" NUMBER " ?[GM]Hz)", RL_KEY_MEMORY_RATE, 2},
    {"Memory Bus Width" IS "(\\d+)", RL_KEY_MEMORY_BUS, 1},
    {"global memory" IS NUMBER " ?MBytes ?\\((" NUMBER ") ?bytes", RL_KEY_MEMORY, 1},
    {"global memory" IS "(" NUMBER " ?M?bytes)", RL_KEY_MEMORY, 1},
    {"L2 Cache Size" IS "(" NUMBER ")", RL_KEY_L2_SIZE, 1},
    {"shared memory per block" IS "(" NUMBER ")", RL_KEY_BLOCK_SHARED, 1},
    {"shared memory per multiprocessor" IS "(" NUMBER ")", RL_KEY_SHARED_SIZE, 1},
    {"registers available per block" IS "(" NUMBER ")", RL_KEY_BLOCK_REGISTERS, 1},
    {"Warp size" IS "(\\d+)", RL_KEY_WARP, 1},
    {"threads per multiprocessor" IS "(" NUMBER ")", RL_KEY_UNIT_THREADS, 1},
    {"threads per block" IS "(" NUMBER ")", RL_KEY_BLOCK_THREADS, 1},
    {"Yes with (\\d+) copy engine", RL_KEY_COPY_ENGINES, 1},
    {0},
};

static bool read_device(RlImport *import, const char *part, GError **error)
{
    g_autofree char *major =
        rl_regex_find(import->regexes, "Major(?:/Minor version| revision) number" IS "(\\d+)", part);
    g_autofree char *minor =
        rl_regex_find(import->regexes, "Minor (?:version number" IS "\\d+[.,]|revision number" IS ")(\\d+)", part);
    /* Other samples name their device in the same words, and old versions list an emulator as version 9999. */
    if (major ? rl_number_plain(major) == 9999 : !rl_regex_matches(import->regexes, "Multiprocessors", part))
        return true;
    g_autofree char *name = rl_regex_find(import->regexes, DEVICE, part);
    if (!name)
        name = rl_regex_find(import->regexes, NAME_IN_SUMMARY, part);
    RlFacts *facts = rl_import_facts(import, "deviceQuery", name ? name : "", false,
                                     name ? RL_JOIN_ACROSS_REPORTS : RL_JOIN_NEVER, error);
    if (!facts)
        return false;
    if (major && minor)
        rl_facts_set_capability(facts, rl_number_plain(major), rl_number_plain(minor));
    rl_facts_read(facts, specifications, part);
    facts->integrated |= rl_regex_matches(import->regexes, "Integrated(?: GPU sharing Host Memory)?" IS "Yes", part);
    g_autofree char *ecc = rl_regex_find(import->regexes,
                                         "ECC support(?: enabled)? ?:"
                                         " ?(\\w+)",
                                         part);
    if (ecc)
        facts->ecc = rl_regex_matches(import->regexes, "^(Yes|Enabled)", ecc) ? "on" : "off";
    if (rl_regex_matches(import->regexes, "TCC or WDDM\\)" IS "WDDM", part))
        facts->driver = "wddm";
    return true;
}

/* A paste may start below the first device's name. */
static bool read_text(RlImport *import, const char *text, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    int first_name = (int)strlen(text);
    if (g_regex_match(rl_regex(import->regexes, DEVICE), text, 0, &match))
        g_match_info_fetch_pos(match, 0, &first_name, NULL);
    g_autofree char *unnamed = g_strndup(text, first_name);
    return rl_facts_read_parts(import, unnamed, CAPABILITY, read_device, error) &&
           rl_facts_read_parts(import, text + first_name, DEVICE, read_device, error);
}

const RlDeviceFormat rl_format_devicequery = {"deviceQuery", DEVICE "|" CAPABILITY, read_text};
