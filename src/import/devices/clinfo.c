/* clinfo: the usual one, with its --raw and --json forms, and the one that AMD's drivers ship. */
#include "import/devices/facts.h"
#include "import/number.h"
#include "import/regex.h"

#define IS "[\": ]{1,5}"
#define NAME "(?:Device Name|CL_DEVICE_NAME)"
#define UNITS "(?:Max compute units|CL_DEVICE_MAX_COMPUTE_UNITS)" IS "(\\d+)"
#define TEXT "([^\"\\n]*)"
#define YES "(?:Yes|1|CL_TRUE|true)"

/* The cache that OpenCL reports is L1 on one driver and L2 on another, so it is not read. */
static const RlFactPattern specifications[] = {
    {UNITS, RL_KEY_UNITS, 1},
    {"(?:Max clock frequency|CL_DEVICE_MAX_CLOCK_FREQUENCY)" IS "(\\d+)", RL_KEY_CLOCK, 1},
    {"(?:Global memory size|CL_DEVICE_GLOBAL_MEM_SIZE)" IS "(\\d+(?: MByte)?)", RL_KEY_MEMORY, 1},
    {0},
};

static const RlFactPattern gpu_specifications[] = {
    {"(?:Local memory size|CL_DEVICE_LOCAL_MEM_SIZE)" IS "(\\d+(?: KByte)?)", RL_KEY_BLOCK_SHARED, 1},
    {"(?:Local memory s[yi]ze per CU \\(AMD\\)|LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD)" IS "(\\d+)", RL_KEY_SHARED_SIZE,
     1},
    {"(?:Registers per block \\(NV\\)|REGISTERS_PER_BLOCK_NV)" IS "(\\d+)", RL_KEY_BLOCK_REGISTERS, 1},
    {"(?:Warp size \\(NV\\)|Wavefront width \\(AMD\\)|WARP_SIZE_NV|WAVEFRONT_WIDTH_AMD)" IS "(\\d+)", RL_KEY_WARP, 1},
    {"(?:Number of async copy engines|ASYNC_ENGINE_COUNT_NV)" IS "(\\d+)", RL_KEY_COPY_ENGINES, 1},
    {0},
};

static void read_gpu(RlFacts *facts, const char *part)
{
    rl_facts_read(facts, gpu_specifications, part);
    g_autofree char *major =
        rl_regex_find(facts->regexes, "(?:Compute Capability \\(NV\\)|CAPABILITY_MAJOR_NV)" IS "(\\d+)", part);
    g_autofree char *minor = rl_regex_find(
        facts->regexes, "(?:Compute Capability \\(NV\\)" IS "\\d+\\.|CAPABILITY_MINOR_NV" IS ")(\\d+)", part);
    if (major && minor)
        rl_facts_set_capability(facts, rl_number_plain(major), rl_number_plain(minor));
    facts->integrated |=
        rl_regex_matches(facts->regexes, "(?:Unified memory for Host and Device|HOST_UNIFIED_MEMORY)" IS YES, part);
    /* Only NVIDIA's driver tells whether it is switched on. */
    if (major)
        facts->ecc = rl_regex_matches(facts->regexes, "Error.Correction.support" IS YES, part) ? "on" : "off";
}

static bool read_device(RlImport *import, const char *part, GError **error)
{
    /* The summary at the end names the devices again. */
    if (!rl_regex_matches(import->regexes, UNITS, part))
        return true;
    g_autofree char *name = rl_regex_find(import->regexes, "(?:" NAME "|^ ?Name:)" IS TEXT, part);
    g_autofree char *board =
        rl_regex_find(import->regexes, "(?:Board name(?: \\(AMD\\))?|BOARD_NAME_AMD)" IS TEXT, part);
    const bool is_cpu = rl_regex_matches(import->regexes, "Device.Type\"?:? [^\\n]{0,60}CPU", part);
    /* A driver that does not know the board gives its PCI id. */
    if (board && (is_cpu || rl_regex_matches(import->regexes, "^(?:Device \\w+)?$", board) || !*board))
        g_clear_pointer(&board, g_free);
    RlFacts *facts = rl_import_facts(import, "clinfo",
                                     board  ? board
                                     : name ? name
                                            : "",
                                     is_cpu, RL_JOIN_ACROSS_REPORTS, error);
    if (!facts)
        return false;
    facts->driver_units = true;
    rl_facts_find_architecture(facts, name ? name : "");
    rl_facts_read(facts, specifications, part);
    if (!is_cpu)
        read_gpu(facts, part);
    if (rl_regex_matches(import->regexes, "Double-precision Floating-point support \\(n/a\\)", part))
        facts->figures[RL_KEY_LANES_FP64].origin = RL_ORIGIN_REPORTED;
    return true;
}

static bool read_text(RlImport *import, const char *text, GError **error)
{
    return rl_facts_read_parts(
        import, text, rl_regex_matches(import->regexes, NAME, text) ? NAME : "Device Type:", read_device, error);
}

const RlDeviceFormat rl_format_clinfo = {"clinfo", UNITS, read_text};
