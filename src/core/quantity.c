#include "core/quantity.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *unit;
    const char *example;
} dimensions[RL_DIMENSION_COUNT] = {
    [RL_NUMBER] = {"", "a plain number"},
    [RL_SECONDS] = {"s", "a time, such as 0.2 ms"},
    [RL_BYTES] = {"B", "a size, such as 4 MiB"},
    [RL_FLOPS] = {"FLOP", "an amount of work, such as 2 GFLOP"},
    [RL_WATTS] = {"W", "a power, such as 250 W"},
    [RL_JOULES] = {"J", "an energy, such as 5 pJ"},
    [RL_HERTZ] = {"Hz", "a frequency, such as 1200 MHz"},
    [RL_BYTE_RATE] = {"B/s", "a bandwidth, such as 25 GB/s"},
    [RL_FLOP_RATE] = {"FLOP/s", "a rate of work, such as 300 GFLOP/s"},
    [RL_OPERATION_RATE] = {"OP/s", "a rate of operations, such as 90 GOP/s"},
};

typedef struct {
    const char *name;
    double worth;
} Prefix;

/* Units are read in any letter case, so `m` means milli before the small units and mega before the large ones. */
static const Prefix large_prefixes[] = {
    {"", 1},        {"k", 1e3},     {"m", 1e6},     {"g", 1e9},     {"t", 1e12},    {"p", 1e15},
    {"ki", 0x1p10}, {"mi", 0x1p20}, {"gi", 0x1p30}, {"ti", 0x1p40}, {"pi", 0x1p50}, {NULL, 0},
};
static const Prefix small_prefixes[] = {
    {"", 1},     {"m", 1e-3},    {"milli", 1e-3}, {"u", 1e-6},  {"µ", 1e-6}, {"μ", 1e-6}, {"micro", 1e-6},
    {"n", 1e-9}, {"nano", 1e-9}, {"p", 1e-12},    {"f", 1e-15}, {"k", 1e3},  {NULL, 0},
};
static const Prefix no_prefix[] = {{"", 1}, {NULL, 0}};

static const struct {
    const char *name;
    const Prefix *prefixes;
    double worth;
    RlDimension dimension;
    RlDimension per_second; /* RL_NUMBER where "/s" cannot follow */
} units[] = {
    {"s", small_prefixes, 1, RL_SECONDS, RL_NUMBER},
    {"b", large_prefixes, 1, RL_BYTES, RL_BYTE_RATE},
    {"hz", large_prefixes, 1, RL_HERTZ, RL_NUMBER},
    {"", large_prefixes, 1, RL_NUMBER, RL_HERTZ},
    {"flop", large_prefixes, 1, RL_FLOPS, RL_FLOP_RATE},
    {"flops", large_prefixes, 1, RL_FLOP_RATE, RL_FLOP_RATE},
    {"op", large_prefixes, 1, RL_FLOPS, RL_FLOP_RATE},
    {"ops", large_prefixes, 1, RL_FLOP_RATE, RL_FLOP_RATE},
    {"byte", large_prefixes, 1, RL_BYTES, RL_BYTE_RATE},
    {"bytes", large_prefixes, 1, RL_BYTES, RL_BYTE_RATE},
    {"w", small_prefixes, 1, RL_WATTS, RL_NUMBER},
    {"watts", small_prefixes, 1, RL_WATTS, RL_NUMBER},
    {"j", small_prefixes, 1, RL_JOULES, RL_WATTS},
    {"sec", small_prefixes, 1, RL_SECONDS, RL_NUMBER},
    {"secs", small_prefixes, 1, RL_SECONDS, RL_NUMBER},
    {"second", small_prefixes, 1, RL_SECONDS, RL_NUMBER},
    {"seconds", small_prefixes, 1, RL_SECONDS, RL_NUMBER},
    {"min", no_prefix, 60, RL_SECONDS, RL_NUMBER},
    {"h", no_prefix, 3600, RL_SECONDS, RL_NUMBER},
    {"fps", no_prefix, 1, RL_HERTZ, RL_NUMBER},
    {"frames", no_prefix, 1, RL_NUMBER, RL_HERTZ},
    {"images", no_prefix, 1, RL_NUMBER, RL_HERTZ},
    {"items", no_prefix, 1, RL_NUMBER, RL_HERTZ},
    {"tokens", no_prefix, 1, RL_NUMBER, RL_HERTZ},
    {"tok", no_prefix, 1, RL_NUMBER, RL_HERTZ},
    {"it", no_prefix, 1, RL_NUMBER, RL_HERTZ},
    {"%", no_prefix, 0.01, RL_NUMBER, RL_NUMBER},
};

const char *rl_dimension_unit(RlDimension dimension)
{
    return dimensions[dimension].unit;
}

const char *rl_dimension_example(RlDimension dimension)
{
    return dimensions[dimension].example;
}

static bool find_unit(const char *word, size_t length, bool per_second, RlQuantity *worth)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        size_t base = strlen(units[i].name);
        if (base > length || g_ascii_strncasecmp(word + length - base, units[i].name, base) != 0 ||
            (per_second && units[i].per_second == RL_NUMBER))
            continue;
        for (const Prefix *prefix = units[i].prefixes; prefix->name; prefix++) {
            if (strlen(prefix->name) == length - base && g_ascii_strncasecmp(word, prefix->name, length - base) == 0) {
                *worth =
                    (RlQuantity){prefix->worth * units[i].worth, per_second ? units[i].per_second : units[i].dimension};
                return true;
            }
        }
    }
    return false;
}

bool rl_unit_parse(const char *unit, RlQuantity *worth, GError **error)
{
    const char *slash = strchr(unit, '/');
    size_t length = slash ? (size_t)(slash - unit) : strlen(unit);
    if (g_str_has_suffix(unit, "Bps") && find_unit(unit, length - strlen("ps"), true, worth))
        return true;
    bool capital_prefix = length > 1 && g_ascii_isupper(unit[0]);
    if ((capital_prefix && unit[length - 1] == 'b') || g_str_has_suffix(unit, "bps") || strstr(unit, "bit"))
        return rl_fail(error, RL_ERROR_INPUT,
                       "'%s' may mean bits or bytes; write bytes with a capital B, as in GB/s "
                       "(or GT/s for a pin's rate, and a plain number for a bus's width)",
                       unit);
    if (slash && g_ascii_strncasecmp(slash, "/second", MAX(strlen(slash), 2)) != 0)
        return rl_fail(error, RL_ERROR_INPUT, "unknown unit '%s'; a rate is written per second, as in GB/s", unit);
    if (slash && length == 1 && unit[0] == 't') /* tokens, as llama.cpp prints them */
        return find_unit("", 0, true, worth);
    /* Transfers a second: MT/s, GT/s. */
    if (slash && length == 2 && g_ascii_tolower(unit[1]) == 't' && find_unit(unit, 1, true, worth))
        return true;
    if (find_unit(unit, length, slash != NULL, worth))
        return true;
    return rl_fail(error, RL_ERROR_INPUT,
                   "unknown unit '%s'; a word straight after a number is a unit, such as ms, MiB, GB/s or GFLOP/s, "
                   "and a product needs '*'",
                   unit);
}

static bool is_amount(RlDimension dimension)
{
    return dimension == RL_NUMBER || dimension == RL_BYTES || dimension == RL_FLOPS;
}

bool rl_quantity_as(RlQuantity quantity, RlDimension dimension, double *value, GError **error)
{
    *value = quantity.value;
    bool bare = quantity.dimension == RL_NUMBER;
    if (quantity.dimension == dimension || (bare && (is_amount(dimension) || quantity.value == 0)) ||
        (dimension == RL_NUMBER && is_amount(quantity.dimension)))
        return true;
    /* People write "2 GFLOPs" for an amount as often as for a rate. */
    if (dimension == RL_FLOPS && quantity.dimension == RL_FLOP_RATE)
        return true;
    if (dimension == RL_OPERATION_RATE && (quantity.dimension == RL_FLOP_RATE || quantity.dimension == RL_HERTZ))
        return true;
    if (bare)
        return rl_fail(error, RL_ERROR_INPUT, "%g has no unit; expected %s", quantity.value,
                       rl_dimension_example(dimension));
    return rl_fail(error, RL_ERROR_INPUT, "expected %s, not %s", rl_dimension_example(dimension),
                   rl_format(quantity.value, quantity.dimension).text);
}

/* The prefix that suits `value`, as it is or rounded to three digits. Multiples of 1024 bytes take a binary one. */
static Prefix choose_prefix(double value, RlDimension dimension, bool rounds)
{
    static const Prefix decimal[] = {{"p", 1e-12}, {"n", 1e-9}, {"u", 1e-6}, {"m", 1e-3}, {"", 1},
                                     {"k", 1e3},   {"M", 1e6},  {"G", 1e9},  {"T", 1e12}, {"P", 1e15}};
    static const Prefix binary[] = {{"Ti", 0x1p40}, {"Gi", 0x1p30}, {"Mi", 0x1p20}, {"Ki", 0x1p10}};
    enum {
        PLAIN = 4,
        GIGA = 7
    };
    double size = fabs(value), most = rounds ? 999.5 : 1000;
    if (dimension == RL_NUMBER || size == 0)
        return decimal[PLAIN];
    if (dimension == RL_BYTES && fmod(size, 1000) != 0)
        for (size_t i = 0; i < G_N_ELEMENTS(binary); i++)
            if (size >= binary[i].worth &&
                (rounds && size >= 0x1p20 ? fmod(size, 1024) : fmod(size, binary[i].worth / 4)) == 0)
                return binary[i];

    bool is_small = dimension == RL_SECONDS || dimension == RL_JOULES || dimension == RL_WATTS;
    int index = is_small ? 0 : PLAIN, last = is_small ? PLAIN : (int)G_N_ELEMENTS(decimal) - 1;
    /* The field quotes clocks in MHz and bandwidths in GB/s, up to four digits. */
    while (index < last) {
        bool customary = (dimension == RL_HERTZ && index == GIGA - 1) || (dimension == RL_BYTE_RATE && index == GIGA);
        if (size < decimal[index].worth * (customary ? 10 * most : most))
            break;
        index++;
    }
    return decimal[index];
}

static RlText join(const char *digits_format, double number, Prefix prefix, RlDimension dimension)
{
    RlText text;
    g_ascii_formatd(text.text, sizeof text.text, digits_format, number);
    if (dimension != RL_NUMBER) {
        size_t length = strlen(text.text);
        g_snprintf(text.text + length, sizeof text.text - length, " %s%s", prefix.name, dimensions[dimension].unit);
    }
    return text;
}

RlText rl_format(double value, RlDimension dimension)
{
    Prefix prefix = choose_prefix(value, dimension, true);
    double number = value / prefix.worth;
    return join(fabs(number) >= 999.5 && fabs(number) < 1e15 ? "%.0f" : "%.3g", number, prefix, dimension);
}

RlText rl_format_exact(double value, RlDimension dimension)
{
    Prefix prefix = choose_prefix(value, dimension, false);
    bool whole = is_amount(dimension) && value == floor(value);
    return join(whole ? "%.16g" : "%.12g", value / prefix.worth, prefix, dimension);
}
