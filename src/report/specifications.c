#include "report/specifications.h"
#include "report/device.h"
#include "report/findings.h"

#include <math.h>
#include <string.h>

#define CAUSE(NAME) (1U << RL_CAUSE_##NAME)

typedef enum {
    FIGURE,
    OVER_ALL_UNITS,
    OWN_PIPE, /* the peak of the pipe that the work uses, unless that is fp32's */
    BANDWIDTH,
    LINK,
    PEERS,
    PEAK_PER_WATT,
    WORK_PER_WATT,
} SpecificationSource;

typedef enum {
    ALWAYS,
    WHERE_DIFFERENT,
    WHERE_IT_MATTERS,
} SpecificationRule;

typedef struct {
    const char *name;
    SpecificationSource source;
    RlKey key;
    unsigned causes; /* through which it affects the time; 0 if it does not */
    SpecificationRule shown;
} Specification;

static const Specification rows[] = {
    {"fp32 peak", FIGURE, RL_KEY_FP32, RL_FLOPS_MATTER, ALWAYS},
    {"peak at this precision", OWN_PIPE, RL_KEY_FP32, RL_FLOPS_MATTER, WHERE_IT_MATTERS},
    {"memory bandwidth", BANDWIDTH, RL_KEY_DRAM_READ, CAUSE(BANDWIDTH), ALWAYS},
    {"clock", FIGURE, RL_KEY_CLOCK, CAUSE(CLOCK), ALWAYS},
    {"compute units", FIGURE, RL_KEY_UNITS, CAUSE(UNITS), ALWAYS},
    {"cores (fp32 lanes)", OVER_ALL_UNITS, RL_KEY_LANES_FP32, RL_FLOPS_MATTER, WHERE_DIFFERENT},
    {"registers, all units", OVER_ALL_UNITS, RL_KEY_REGISTERS, CAUSE(OCCUPANCY), WHERE_DIFFERENT},
    {"registers, one block", FIGURE, RL_KEY_BLOCK_REGISTERS, CAUSE(OCCUPANCY), WHERE_DIFFERENT},
    {"shared memory, all units", OVER_ALL_UNITS, RL_KEY_SHARED_SIZE, CAUSE(OCCUPANCY) | CAUSE(SHARED), WHERE_DIFFERENT},
    {"L2 cache", FIGURE, RL_KEY_L2_SIZE, CAUSE(CACHE), WHERE_IT_MATTERS},
    {"L3 cache", FIGURE, RL_KEY_L3_SIZE, CAUSE(CACHE), WHERE_IT_MATTERS},
    {"memory", FIGURE, RL_KEY_MEMORY, CAUSE(CAPACITY), WHERE_IT_MATTERS},
    {"link to the host", LINK, RL_KEY_LINK_BANDWIDTH, CAUSE(LINK), ALWAYS},
    {"links between GPUs", PEERS, RL_KEY_PEER_BANDWIDTH, CAUSE(PEER), WHERE_IT_MATTERS},
    {"copy engines", FIGURE, RL_KEY_COPY_ENGINES, CAUSE(COPY_ENGINES), WHERE_IT_MATTERS},
    {"power limit", FIGURE, RL_KEY_WATTS, CAUSE(POWER), ALWAYS},
    {"fp32 peak per watt", PEAK_PER_WATT, RL_KEY_FP32, 0, ALWAYS},
    {"this work per watt", WORK_PER_WATT, RL_KEY_FP32, 0, ALWAYS},
};

static RlPipe busiest_pipe(const RlResult *result)
{
    const RlStepPrediction *busiest = rl_result_busiest_step(result);
    return busiest->flops > 0 ? busiest->pipe : RL_PIPE_FP32;
}

/* 0 where it is unknown. */
static RlQuantity read_row(const Specification *row, const RlResult *result)
{
    const RlDevice *device = result->subject->device;
    const RlPrediction *prediction = &result->prediction;
    RlQuantity figure = {rl_device_value(device, row->key), rl_keys[row->key].dimension};
    double watts = rl_device_value(device, RL_KEY_WATTS), per_watt = watts > 0 ? 1 / watts : 0;
    switch (row->source) {
    case OVER_ALL_UNITS:
        return (RlQuantity){figure.value * rl_device_value(device, RL_KEY_UNITS), figure.dimension};
    case OWN_PIPE:
        return (RlQuantity){rl_device_value(device, rl_pipe_key(busiest_pipe(result))), RL_FLOP_RATE};
    case PEERS:
        return (RlQuantity){device->machine.limit[row->key], RL_BYTE_RATE};
    case BANDWIDTH:
        return (RlQuantity){rl_device_bandwidth(device), RL_BYTE_RATE};
    case PEAK_PER_WATT:
        return (RlQuantity){figure.value * per_watt, RL_FLOP_RATE};
    case WORK_PER_WATT:
        per_watt = prediction->joules > 0 ? prediction->working_gpus * prediction->seconds / prediction->joules : 0;
        return prediction->flops > 0 ? (RlQuantity){prediction->flops / prediction->seconds * per_watt, RL_FLOP_RATE}
                                     : (RlQuantity){prediction->bytes / prediction->seconds * per_watt, RL_BYTE_RATE};
    default:
        return figure;
    }
}

static bool all_equal(const Specification *row, const RlResult *results, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (fabs(read_row(row, &results[i]).value - read_row(row, results).value) >
            0.005 * read_row(row, results).value)
            return false;
    return true;
}

static bool row_matters(const Specification *row, const RlResult *results, size_t count, unsigned matter)
{
    bool uses_fp32 = false;
    for (size_t i = 0; i < count; i++)
        uses_fp32 |= busiest_pipe(&results[i]) == RL_PIPE_FP32;
    if (row->causes == RL_FLOPS_MATTER && row->source != OWN_PIPE && !uses_fp32)
        return false;
    return row->causes & matter && !all_equal(row, results, count);
}

static bool is_shown(const Specification *row, const RlResult *results, size_t count, unsigned matter)
{
    if (row->shown == WHERE_IT_MATTERS && !(row->causes & matter))
        return false;
    bool known = false;
    for (size_t i = 0; i < count; i++)
        known |=
            row->source == OWN_PIPE ? busiest_pipe(&results[i]) != RL_PIPE_FP32 : read_row(row, &results[i]).value > 0;
    /* What-ifs of one device share nearly every row. */
    bool one_model = strcmp(results[0].subject->device->name, results[count - 1].subject->device->name) == 0;
    return known && ((row->shown == ALWAYS && !one_model) || !all_equal(row, results, count));
}

static bool is_measured(const Specification *row, const RlResult *result)
{
    RlKey key = row->source == OWN_PIPE ? rl_pipe_key(busiest_pipe(result)) : row->key;
    return row->causes && key >= RL_KEY_FIRST_FIGURE && key < RL_KEY_COUNT &&
           result->subject->device->figures[key].origin == RL_ORIGIN_MEASURED;
}

/* A measured figure lies under a datasheet's for the same hardware, so beside one it says what it is. */
static const char *ending_of(const Specification *row, const RlResult *result, const RlResult *results, size_t count)
{
    for (size_t i = 0; i < count && is_measured(row, result); i++)
        if (!is_measured(row, &results[i]) && read_row(row, &results[i]).value > 0)
            return ", measured";
    return row->causes ? "" : "/W";
}

static void add_cell(RlTable *table, const Specification *row, const RlResult *result, const char *ending)
{
    const RlDevice *device = result->subject->device;
    RlQuantity figure = read_row(row, result);
    double value = figure.value > 0 ? figure.value : NAN;
    RlText text = rl_format(figure.value, figure.dimension);
    if (row->source == LINK && device->link)
        rl_table_number(table, figure.value, figure.dimension, "%s", device->link);
    else if (figure.dimension == RL_NUMBER)
        rl_table_count(table, value);
    else
        rl_table_number(table, value, figure.dimension, "%s%s", text.text, ending);
}

void rl_report_specifications(RlReport *report, const RlResult *results, size_t count, RlRelevantCauses matter)
{
    bool tells_apart = false;
    for (const Specification *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
        tells_apart |= row->causes && is_shown(row, results, count, matter.at_all);
    if (!tells_apart)
        return;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_column(table, "");
    for (size_t i = 0; i < count; i++)
        rl_table_column(table, rl_result_heading(results, count, i));
    rl_table_column(table, "matters here?");
    for (const Specification *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (!is_shown(row, results, count, matter.at_all))
            continue;
        bool equal = all_equal(row, results, count), matters = row_matters(row, results, count, matter.at_all);
        const char *answer = row_matters(row, results, count, matter.much) ? "yes" : matters ? "a little" : "no";
        rl_table_text(table, "%s", row->name);
        for (size_t i = 0; i < count; i++)
            add_cell(table, row, &results[i], ending_of(row, &results[i], results, count));
        rl_table_text(table, "%s", !row->causes ? "" : equal ? "same" : answer);
        rl_table_tone(table, row->causes && !matters ? RL_TONE_FAINT : RL_TONE_PLAIN);
    }
}

void rl_json_specifications(RlJson *json, const RlComparison *comparison)
{
    const RlResult pair[] = {*comparison->a, *comparison->b};
    unsigned matter = rl_relevant_causes(comparison, 1).at_all;
    rl_json_array(json, "specifications");
    for (const Specification *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (!is_shown(row, pair, 2, matter))
            continue;
        rl_json_object(json, NULL);
        rl_json_text(json, "name", row->name);
        rl_json_array(json, "values");
        for (size_t i = 0; i < 2; i++)
            rl_json_number(json, NULL, read_row(row, &pair[i]).value > 0 ? read_row(row, &pair[i]).value : NAN);
        rl_json_end(json);
        rl_json_bool(json, "matters", row_matters(row, pair, 2, matter));
        rl_json_end(json);
    }
    rl_json_end(json);
}
