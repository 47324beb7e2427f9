#include "profile/opencl/replay/estimate.h"

#include "profile/opencl/replay/equalities.h"
#include "profile/opencl/replay/strata.h"

#include <math.h>
#include <string.h>

/* Effort is in instructions, of which Oclgrind runs a few million a second, so that results do not vary with the load.
 */
enum {
    LONGEST_GROUP = 30000,               /* past this, single work-items show more for the same effort */
    LONGEST_COOPERATING_GROUP = 1500000, /* the same where they share local memory */
    LONGEST_ITEM = 10000000,
    REGULAR_EFFORT = 600000,
    MOST_EFFORT = 6000000,
    RERUN_EFFORT = 200000,
    FEWEST_CELLS = 3,
    ENOUGH_GROUPS = 128,
    ENOUGH_ITEMS = 1024,
    MOST_CELLS = 8192,
    MOST_RERUNS = 64,
};

/* Relative standard errors: at which sampling may stop, and from which the result is marked. */
static const double small_error = 0.003, rough_error = 0.01;

typedef struct {
    RlBox cell;
    RlWork work;
} Sample;

typedef struct {
    const RlReplay *replay;
    bool by_items;
    RlStrata *strata;
    uint64_t cells, effort;
    bool is_whole, has_strayed;
    GArray *first; /* Sample: those that are run again on other data */
} Survey;

static void clear_survey(Survey *survey)
{
    g_clear_pointer(&survey->strata, rl_strata_free);
    g_clear_pointer(&survey->first, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, clear_survey)

/* False if it did not reach its end. */
static bool run_cell(const Survey *survey, const RlBox *cell, uint64_t instruction_limit)
{
    const RlReplay *replay = survey->replay;
    const uint64_t *local = replay->range.local;
    size_t offset[3], size[3];
    for (int d = 0; d < 3; d++) {
        offset[d] = replay->range.offset[d] + cell->start[d];
        size[d] = cell->size[d];
    }
    RlMeter *meter = rl_meter();
    rl_meter_start(instruction_limit, survey->by_items ? 1.0 / (double)(local[0] * local[1] * local[2]) : 1);
    const cl_int status = clEnqueueNDRangeKernel(replay->queue, replay->kernel, replay->range.dimensions, offset, size,
                                                 size, 0, NULL, NULL);
    clFinish(replay->queue);
    if (status != CL_SUCCESS || (meter->work.instructions == 0 && !meter->failure))
        meter->failure = g_strdup_printf("status %d", status);
    return !meter->was_stopped && !meter->failure;
}

static bool has_enough(const Survey *survey)
{
    if (survey->effort >= MOST_EFFORT || survey->cells >= MOST_CELLS)
        return true;
    const uint64_t enough = survey->by_items ? ENOUGH_ITEMS : ENOUGH_GROUPS;
    return survey->cells >= (survey->effort >= REGULAR_EFFORT ? FEWEST_CELLS : enough) &&
           rl_strata_error(survey->strata) <= small_error;
}

static bool take_survey(Survey *survey, const RlReplay *replay, bool by_items, uint64_t longest_cell)
{
    const RlMeter *meter = rl_meter();
    clear_survey(survey);
    *survey = (Survey){replay, by_items, rl_strata_new(&replay->range, by_items),
                       .first = g_array_new(false, false, sizeof(Sample))};
    rl_replay_reset(replay);
    for (RlBox cell; !(survey->is_whole = !rl_strata_next(survey->strata, &cell)) && !has_enough(survey);) {
        if (!run_cell(survey, &cell, longest_cell))
            return false;
        if (survey->effort < RERUN_EFFORT && survey->cells < MOST_RERUNS)
            g_array_append_vals(survey->first, &(Sample){cell, meter->work}, 1);
        rl_strata_add(survey->strata, &meter->work);
        survey->cells++;
        survey->effort += meter->work.instructions;
        survey->has_strayed |= meter->has_strayed;
    }
    return true;
}

static bool is_cooperative(const RlReplay *replay)
{
    cl_ulong bytes = 0;
    clGetKernelWorkGroupInfo(replay->kernel, replay->device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return bytes > 0;
}

static bool survey_launch(Survey *survey, const RlReplay *replay, GError **error)
{
    const RlMeter *meter = rl_meter();
    if (take_survey(survey, replay, false, is_cooperative(replay) ? LONGEST_COOPERATING_GROUP : LONGEST_GROUP) ||
        (!meter->failure && take_survey(survey, replay, true, LONGEST_ITEM)))
        return true;
    if (meter->failure)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "Oclgrind cannot run it (%s)", meter->failure);
    return rl_fail(error, RL_ERROR_FAILED, "a work-item takes too long to simulate, or waits for another");
}

/* Where work-items take their work from a common counter, the first to run takes all of it. */
static bool shares_out_work(const Survey *survey)
{
    const int shrinkage = 4;
    const Sample *first = &g_array_index(survey->first, Sample, 0);
    return !survey->is_whole && first->work.parts[RL_WORK_ATOMICS] > 0 &&
           run_cell(survey, &first->cell, first->work.instructions / shrinkage);
}

/* What changes with the data. Each includes those before it. */
typedef enum {
    CHANGES_NOTHING,
    CHANGES_ADDRESSES,
    CHANGES_WORK,
} Change;

/* Runs the first cells again with made-up contents: in all memories, or in those that were not captured. */
static Change scramble_and_compare(const Survey *survey, bool in_all)
{
    RlMeter *meter = rl_meter();
    for (size_t i = 0; i < meter->region_count; i++)
        meter->regions[i].is_scrambled = in_all || !survey->replay->capture->arguments[i].contents;
    meter->scrambles_local = in_all && survey->by_items;
    rl_replay_reset(survey->replay);
    Change change = CHANGES_NOTHING;
    for (guint i = 0; i < survey->first->len && change != CHANGES_WORK; i++) {
        const Sample *sample = &g_array_index(survey->first, Sample, i);
        bool is_same = run_cell(survey, &sample->cell, 2 * sample->work.instructions + RERUN_EFFORT);
        for (int part = 0; part < RL_WORK_FIRST_TOUCHED; part++)
            is_same &= meter->work.parts[part] == sample->work.parts[part];
        if (!is_same || meter->work.address_sum != sample->work.address_sum)
            change = is_same ? CHANGES_ADDRESSES : CHANGES_WORK;
    }
    return change;
}

/* A memory gives no more than the cells touch, were none to share, and no more than the span that they reach. */
static void add_distinct_bytes(const double *parts, double numbers[RL_REPLAYED_COUNT])
{
    const RlMeter *meter = rl_meter();
    for (size_t i = 0; i < meter->region_count; i++) {
        const RlRegion *region = &meter->regions[i];
        double bytes[2];
        for (int side = 0; side < 2; side++)
            bytes[side] = fmin(parts[RL_WORK_FIRST_TOUCHED + 2 * i + side],
                               (double)(region->past_highest[side] - region->lowest[side]));
        const bool overlap = region->lowest[0] < region->past_highest[1] && region->lowest[1] < region->past_highest[0];
        numbers[RL_REPLAYED_READ] += bytes[0];
        numbers[RL_REPLAYED_WRITTEN] += bytes[1];
        numbers[RL_REPLAYED_FOOTPRINT] += overlap ? fmax(bytes[0], bytes[1]) : bytes[0] + bytes[1];
    }
}

static void sum_up(const Survey *survey, double numbers[RL_REPLAYED_COUNT])
{
    double parts[RL_WORK_COUNT];
    rl_strata_total(survey->strata, parts);
    memset(numbers, 0, RL_REPLAYED_COUNT * sizeof *numbers);
    numbers[RL_REPLAYED_FP64] = parts[RL_WORK_FP64];
    numbers[RL_REPLAYED_FP32] = parts[RL_WORK_FP32];
    numbers[RL_REPLAYED_SPECIAL] = parts[RL_WORK_SPECIAL];
    numbers[RL_REPLAYED_GLOBAL_BYTES] = parts[RL_WORK_GLOBAL_BYTES];
    numbers[RL_REPLAYED_LOCAL_BYTES] = parts[RL_WORK_LOCAL_BYTES];
    add_distinct_bytes(parts, numbers);
}

bool rl_replay_estimate(const RlReplay *replay, double numbers[RL_REPLAYED_COUNT], GError **error)
{
    g_auto(Survey) survey = {0};
    if (!survey_launch(&survey, replay, error))
        return false;
    sum_up(&survey, numbers);
    const bool may_miss_work = !survey.is_whole && rl_equalities_any_unmet();
    if (shares_out_work(&survey))
        return rl_fail(error, RL_ERROR_FAILED, "its work-items share out their work through atomics");
    const Change with_any_data = scramble_and_compare(&survey, true);
    const Change with_missing_data = with_any_data ? scramble_and_compare(&survey, false) : CHANGES_NOTHING;
    if (with_missing_data == CHANGES_WORK)
        return rl_fail(error, RL_ERROR_FAILED, "its work depends on a buffer that is too large or closed to the host");
    if (survey.has_strayed && with_any_data)
        return rl_fail(error, RL_ERROR_FAILED, "it reaches memory outside its arguments");
    const bool is_fixed = with_any_data != CHANGES_WORK;
    const bool lacks_its_group = survey.by_items && is_cooperative(replay);
    numbers[RL_REPLAYED_HAS_DISTINCT] = with_missing_data == CHANGES_NOTHING;
    numbers[RL_REPLAYED_IS_FIXED] = is_fixed;
    /* Where work follows the data, a few work-items outside the sample may have most of it. */
    numbers[RL_REPLAYED_IS_ROUGH] = rl_strata_error(survey.strata) > rough_error || may_miss_work ||
                                    (!is_fixed && (lacks_its_group || !survey.is_whole));
    return true;
}
