/* A job's life: its kind, its arrays and its check. */
#include "probes/run/job.h"

#include "core/names.h"

#include <math.h>

/* Elements past an array's count, which a kernel's last wide access may touch. */
enum {
    PADDING = 64
};

#define ARRAYS(job)                                        \
    {                                                      \
        &(job)->out, &(job)->a, &(job)->b, &(job)->scratch \
    }

static const RlJobKind *find_kind(const RlStep *step)
{
    static const char *const names[] = {"pixel-add", "copy",      "triad",   "power-spectrum",
                                        "reduce",    "transpose", "stencil", NULL};
    static const RlJobKind *const kinds[] = {&rl_job_pixel_add,      &rl_job_copy,   &rl_job_triad,
                                             &rl_job_power_spectrum, &rl_job_reduce, &rl_job_transpose,
                                             &rl_job_stencil};
    switch (step->type) {
    case RL_STEP_FFT:
        return &rl_job_fft;
    case RL_STEP_MATMUL:
        return step->implementation == RL_IMPLEMENTATION_LIBRARY ? &rl_job_library_matmul : &rl_job_textbook_matmul;
    case RL_STEP_KERNEL: {
        int index = rl_name_find(step->kind, names);
        return index < 0 ? &rl_job_synthetic : kinds[index];
    }
    default:
        return &rl_job_transfer;
    }
}

static double array_bytes(const RlArray *array)
{
    return array->count ? (array->count + PADDING) * rl_precision_size(array->precision) : 0;
}

bool rl_job_init(RlJob *job, RlRunner *runner, const RlStep *step, GError **error)
{
    *job = (RlJob){.runner = runner,
                   .info = &runner->backend->info,
                   .kind = find_kind(step),
                   .step = *step,
                   .terms = 1,
                   .cost = 1};
    if (job->kind->expect && step->precision == RL_PRECISION_FP64 && !(job->info->sets[0].types & 1U << RL_TYPE_FP64))
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "the device has no fp64");
    return job->kind->size(job, error);
}

double rl_job_bytes(const RlJob *job)
{
    return array_bytes(&job->out) + array_bytes(&job->a) + array_bytes(&job->b) + array_bytes(&job->scratch);
}

static bool need_table(RlRunner *runner, RlPrecision precision, GError **error)
{
    if (runner->table_buffers[precision])
        return true;
    if (!runner->tables[precision])
        runner->tables[precision] = rl_data_table_new(precision);
    RlCopy copy = {.host = runner->tables[precision]->stored,
                   .bytes = RL_TABLE_PERIOD * (size_t)rl_precision_size(precision)};
    copy.buffer = rl_buffer_new(runner->backend, copy.bytes, error);
    if (copy.buffer && rl_backend_upload(runner->backend, copy, error))
        runner->table_buffers[precision] = copy.buffer;
    else
        rl_buffer_free(runner->backend, copy.buffer);
    return runner->table_buffers[precision] != NULL;
}

bool rl_array_fill(RlRunner *runner, const RlArray *array, GError **error)
{
    const RlBackendInfo *info = &runner->backend->info;
    RlWorkloadLaunch fill = {
        .name = "tile_table",
        .out = array,
        .a = &(RlArray){.precision = array->precision, .buffer = runner->table_buffers[array->precision]},
        .shape = rl_shape_plain(info, array->count + PADDING, 64.0 * info->units),
        .first = (double)array->start,
        .second = (double)array->hollow,
    };
    RlLaunch launch;
    return rl_runner_compile(runner, &fill, &launch, error) && rl_backend_launch(runner->backend, &launch, error);
}

static bool allocate_array(RlJob *job, RlArray *array, size_t seed, GError **error)
{
    RlRunner *runner = job->runner;
    if (array_bytes(array) > (double)job->info->largest_buffer)
        return rl_fail(
            error, RL_ERROR_UNSUPPORTED, "too little memory: an array takes %s, and the driver gives one at most %s",
            rl_format(array_bytes(array), RL_BYTES).text, rl_format((double)job->info->largest_buffer, RL_BYTES).text);
    if (!need_table(runner, array->precision, error))
        return false;
    array->table = runner->tables[array->precision];
    array->start = rl_hash(seed + 1) % RL_TABLE_PERIOD;
    if (!array->is_borrowed)
        array->buffer = rl_buffer_new(runner->backend, (size_t)array_bytes(array), error);
    return array->buffer && rl_array_fill(runner, array, error);
}

static void chain(RlJob *job, RlJob *before)
{
    RlArray *input = rl_job_input(job);
    if (!before || !before->kind->expect || input->count != before->out.count ||
        input->precision != before->out.precision)
        return;
    input->buffer = before->out.buffer;
    input->is_borrowed = job->is_chained = before->is_chained = true;
}

/* The output is filled too: with other numbers than the results, so that one that is never written shows. */
bool rl_job_prepare(RlJob *job, RlJob *before, GError **error)
{
    RlArray *arrays[] = ARRAYS(job);
    chain(job, before);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (arrays[i]->count && !allocate_array(job, arrays[i], i + G_N_ELEMENTS(arrays) * job->queue, error))
            return false;
    job->results = (size_t)job->out.count;
    return job->kind->lower(job, error);
}

void rl_job_clear(RlJob *job)
{
    RlArray *arrays[] = ARRAYS(job);
    rl_plan_free(job->plan);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (!arrays[i]->is_borrowed)
            rl_buffer_free(job->runner->backend, arrays[i]->buffer);
}
