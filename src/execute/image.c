/* Filtering and resizing images. */
#include "kernels/workload/image.h"
#include "execute/job.h"
#include "models/engine/steps/image.h"

#include "image.cl.h"
#include "image.h.h"

#include <math.h>

enum {
    TUNED_RESIZE_ROWS = 8,
    HALO_GRANULE = 32,             /* so that few kernels are compiled */
    MOST_STATIC_SHARED = 48 << 10, /* bytes that a CUDA kernel may declare */
    MOST_WEIGHT = 8,               /* over the least */
};

/* Rounding to an integer costs half of a unit, and the float that is rounded is a little off too. */
static const double rounding_ulps = 0.75;

static const char *source(void)
{
    g_autofree char *text = g_strconcat(image_h, image_cl, NULL);
    return g_intern_string(text);
}

static RlArray real_array(const RlJob *job, double count)
{
    return (RlArray){.precision = job->step.precision == RL_PRECISION_FP64 ? RL_PRECISION_FP64 : RL_PRECISION_FP32,
                     .count = count};
}

/* Room for each of a CPU's threads to keep so many rows of so many samples. */
static RlArray kept_rows(const RlJob *job, double rows, double samples)
{
    return real_array(job,
                      rl_job_has_blocks(job) ? 0 : job->info->units * rows * (double)rl_kept_pitch((uint64_t)samples));
}

static double row_length(RlImage image)
{
    return image.width * image.channels;
}

static bool check_image(const RlJob *job, RlImage image, GError **error)
{
    RlElement element = rl_element_of(job->step.precision);
    if (!element.mantissa && element.bytes > 2)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "the image kernels take floats, and integers of 8 and 16 bits");
    return fmax(row_length(image), image.batch * image.height) <= G_MAXINT / 2 ||
           rl_fail(error, RL_ERROR_UNSUPPORTED, "the samples in a row, and the rows, must be at most 2^30");
}

static bool check_grid(const RlJob *job, GError **error)
{
    return job->shape.blocks <= G_MAXINT || rl_fail(error, RL_ERROR_UNSUPPORTED, "a grid holds under 2^31 tiles");
}

static size_t weights_in_a_set(const RlFilter *filter)
{
    return (size_t)(filter->separable ? filter->window : filter->window * filter->window);
}

/* Positive, unequal, and with a sum of 1, so that no result leaves its type's range. The caller frees them. */
static float *draw_weights(const RlFilter *filter, size_t set)
{
    size_t count = weights_in_a_set(filter);
    float *weights = g_new0(float, count), sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += weights[i] = (float)(1 + rl_hash((unsigned)(set * count + i + 1)) % MOST_WEIGHT);
    for (size_t i = 0; i < count; i++)
        weights[i] /= sum;
    return weights;
}

static bool upload_weights(RlJob *job, GError **error)
{
    const RlFilter *filter = rl_filter_of(&job->step);
    size_t count = weights_in_a_set(filter), sets = (size_t)rl_filter_repeats(filter);
    g_autofree float *narrow = g_new(float, sets *count);
    g_autofree double *wide = g_new(double, sets *count);
    for (size_t set = 0; set < sets; set++) {
        g_autofree float *weights = draw_weights(filter, set);
        for (size_t i = 0; i < count; i++)
            wide[set * count + i] = narrow[set * count + i] = weights[i];
    }
    return rl_job_upload(job, &job->own[0], job->own[0].precision == RL_PRECISION_FP64 ? (void *)wide : narrow, error);
}

static double halo_of(const RlFilter *filter)
{
    return ceil((filter->window - 1) * filter->image.channels / HALO_GRANULE) * HALO_GRANULE;
}

/* A GPU goes without tiles where it is told to, or has no room for one. */
static bool filters_directly(const RlJob *job)
{
    const RlFilter *filter = rl_filter_of(&job->step);
    double tile = (RL_TILE_ROWS + filter->window - 1) * (RL_TILE_WIDTH + halo_of(filter)) *
                  rl_precision_size(real_array(job, 0).precision);
    bool fits = tile <= fmin(rl_info_fact(job->info, "block.shared"), MOST_STATIC_SHARED) &&
                job->info->block_threads >= RL_TILE_WIDTH;
    return rl_job_has_blocks(job) && !(rl_job_is_tuned(job) && fits);
}

static bool size_filter(RlJob *job, GError **error)
{
    const RlFilter *filter = rl_filter_of(&job->step);
    const RlImage image = filter->image;
    double repeats = rl_filter_repeats(filter);
    if (filter->window > RL_LARGEST_WINDOW)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "a filter's window is at most %d", RL_LARGEST_WINDOW);
    if (!check_image(job, (RlImage){image.width, image.height, image.channels * repeats, image.batch}, error))
        return false;
    job->a = rl_job_array(job, rl_image_samples(image));
    job->out = rl_job_array(job, job->a.count * repeats);
    job->own[0] = real_array(job, repeats * (double)weights_in_a_set(filter));
    job->own[1] = kept_rows(job, (double)rl_filter_kept_rows((uint64_t)filter->window, (uint64_t)repeats),
                            row_length(image) + filter->window * image.channels);
    job->terms = job->cost = filter->window * filter->window;
    job->rounding = rounding_ulps + job->terms / 1024; /* as a sum of 16-bit samples loses bits */
    job->shape =
        rl_shape_plain(job->info, rl_job_has_blocks(job) ? job->out.count : image.batch * image.height, G_MAXINT);
    if (filters_directly(job) && filter->separable) {
        job->scratch = job->out;
        job->rounding += 2 * rounding_ulps;
    } else if (rl_job_has_blocks(job) && !filters_directly(job)) {
        double tiles = image.batch * ceil(image.height / RL_TILE_ROWS) * ceil(row_length(image) / RL_TILE_WIDTH);
        job->shape = (RlShape){1, image.batch * image.height, tiles, RL_TILE_WIDTH};
    }
    return check_grid(job, error);
}

/* One pass over `from`, which is the image or has the result's channels already. */
static bool add_direct_pass(RlJob *job, const RlArray *to, const RlArray *from, int across, int down, GError **error)
{
    const RlFilter *filter = rl_filter_of(&job->step);
    int sets = (int)rl_filter_repeats(filter), repeats = from == &job->a ? sets : 1;
    double channels = filter->image.channels * sets / repeats;
    const RlWorkloadLaunch launch = {
        "filter_directly",
        {{"ACROSS", across}, {"DOWN", down}, {"REPEATS", repeats}, {"SETS", sets}},
        .out = to,
        .a = from,
        .shape = job->shape,
        .first = filter->image.width * channels,
        .second = filter->image.height,
        .third = channels,
        .source = source(),
        .more = {&job->own[0]},
    };
    return rl_job_add_launch(job, &launch, error);
}

static bool lower_filter(RlJob *job, GError **error)
{
    const RlFilter *filter = rl_filter_of(&job->step);
    int window = (int)filter->window;
    if (!upload_weights(job, error))
        return false;
    if (filters_directly(job) && filter->separable)
        return add_direct_pass(job, &job->scratch, &job->a, window, 1, error) &&
               add_direct_pass(job, &job->out, &job->scratch, 1, window, error);
    if (filters_directly(job))
        return add_direct_pass(job, &job->out, &job->a, window, window, error);
    const RlWorkloadLaunch launch = {
        "filter",
        {{"WINDOW", window},
         {"SEPARABLE", filter->separable},
         {"REPEATS", (int)rl_filter_repeats(filter)},
         {"HALO", rl_job_has_blocks(job) ? (int)halo_of(filter) : 0}},
        .out = &job->out,
        .a = &job->a,
        .shape = job->shape,
        .first = row_length(filter->image),
        .second = filter->image.height,
        .third = filter->image.channels,
        .source = source(),
        .more = {&job->own[0], &job->own[1]},
    };
    return rl_job_add_launch(job, &launch, error);
}

static RlSum expect_filter(const RlJob *job, size_t index)
{
    const RlFilter *filter = rl_filter_of(&job->step);
    size_t repeats = (size_t)rl_filter_repeats(filter), channels = (size_t)filter->image.channels;
    size_t width = (size_t)filter->image.width, height = (size_t)filter->image.height;
    size_t channel = index / repeats % channels, pixel = index / repeats / channels;
    size_t x = pixel % width, y = pixel / width % height, corner = pixel - y * width - x;
    int window = (int)filter->window;
    g_autofree float *weights = draw_weights(filter, index % repeats);
    RlSum sum = {0};
    for (int dy = 0; dy < window; dy++)
        for (int dx = 0; dx < window; dx++) {
            size_t row = (size_t)rl_within((int)y + dy - window / 2, (int)height);
            size_t column = (size_t)rl_within((int)x + dx - window / 2, (int)width);
            long double weight = filter->separable ? (long double)weights[dy] * weights[dx] : weights[dy * window + dx];
            rl_sum_add(&sum, weight * rl_array_at(&job->a, (corner + row * width + column) * channels + channel));
        }
    return sum;
}

const RlJobKind rl_job_filter = {size_filter, lower_filter, expect_filter};

static bool blends(const RlResize *resize)
{
    return resize->interpolation == RL_INTERPOLATION_BILINEAR;
}

/* Along a side of `from` pixels that becomes `to`, with the pixels' centres aligned. */
static RlSampleSource source_of(const RlResize *resize, size_t pixel, double from, double to)
{
    double centre = ((double)pixel + 0.5) * from / to;
    double place = blends(resize) ? CLAMP(centre - 0.5, 0, from - 1) : floor(centre);
    return (RlSampleSource){(int)place, (int)ceil(place), (float)(place - floor(place))};
}

static RlSampleSource column_source(const RlResize *resize, size_t sample)
{
    int channels = (int)resize->image.channels, channel = (int)sample % channels;
    RlSampleSource pixel =
        source_of(resize, sample / (size_t)channels, resize->image.width, rl_resize_result(resize).width);
    return (RlSampleSource){pixel.near * channels + channel, pixel.far * channels + channel, pixel.share};
}

/* Rows count on from one image to the next. */
static RlSampleSource row_source(const RlResize *resize, size_t row)
{
    size_t height = (size_t)rl_resize_result(resize).height;
    int top = (int)(row / height) * (int)resize->image.height;
    RlSampleSource pixel = source_of(resize, row % height, resize->image.height, (double)height);
    return (RlSampleSource){top + pixel.near, top + pixel.far, pixel.share};
}

static int thread_rows(const RlJob *job)
{
    return rl_job_has_blocks(job) && rl_job_is_tuned(job) ? TUNED_RESIZE_ROWS : 1;
}

static bool size_resize(RlJob *job, GError **error)
{
    const RlResize *resize = rl_resize_of(&job->step);
    const RlImage result = rl_resize_result(resize);
    double rows = result.batch * result.height, length = row_length(result);
    if (!check_image(job, resize->image, error) || !check_image(job, result, error))
        return false;
    job->a = rl_job_array(job, rl_image_samples(resize->image));
    job->out = rl_job_array(job, rl_image_samples(result));
    job->own[0] = (RlArray){.precision = RL_PRECISION_INT8, .count = (length + rows) * sizeof(RlSampleSource)};
    job->own[1] = kept_rows(job, RL_RESIZE_KEPT_ROWS, fmax(length, row_length(resize->image)));
    job->rounding = blends(resize) ? rounding_ulps : 0;
    job->shape = rl_shape_plain(job->info, rows, INFINITY);
    if (rl_job_has_blocks(job)) {
        job->shape.block = MIN(RL_TILE_WIDTH, job->info->block_threads);
        job->shape.blocks = ceil(rows / thread_rows(job)) * ceil(length / job->shape.block);
    }
    return check_grid(job, error);
}

static bool upload_sources(RlJob *job, GError **error)
{
    const RlResize *resize = rl_resize_of(&job->step);
    size_t length = (size_t)row_length(rl_resize_result(resize)), rows = (size_t)job->shape.items;
    g_autofree RlSampleSource *sources = g_try_new0(RlSampleSource, length + rows);
    if (!sources)
        return rl_fail(error, RL_ERROR_UNSUPPORTED,
                       "too little host memory for a table of the result's rows and columns");
    for (size_t i = 0; i < length + rows; i++)
        sources[i] = i < length ? column_source(resize, i) : row_source(resize, i - length);
    return rl_job_upload(job, &job->own[0], sources, error);
}

static bool lower_resize(RlJob *job, GError **error)
{
    const RlResize *resize = rl_resize_of(&job->step);
    const RlWorkloadLaunch launch = {
        "resize",
        {{"TAPS", blends(resize) ? 2 : 1}, {"ROWS", thread_rows(job)}},
        .out = &job->out,
        .a = &job->a,
        .shape = job->shape,
        .first = row_length(rl_resize_result(resize)),
        .second = row_length(resize->image),
        .source = source(),
        .more = {&job->own[0], &job->own[1]},
    };
    return upload_sources(job, error) && rl_job_add_launch(job, &launch, error);
}

/* A blend works on the difference of two samples, so its error goes with their size, not with that of its terms. */
static RlSum expect_resize(const RlJob *job, size_t index)
{
    const RlResize *resize = rl_resize_of(&job->step);
    size_t length = (size_t)row_length(rl_resize_result(resize)), pitch = (size_t)row_length(resize->image);
    const RlSampleSource row = row_source(resize, index / length), column = column_source(resize, index % length);
    RlSum sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        bool is_lower = corner / 2, is_right = corner % 2;
        double sample = rl_array_at(&job->a, (size_t)(is_lower ? row.far : row.near) * pitch +
                                                 (size_t)(is_right ? column.far : column.near));
        sum.value +=
            (is_lower ? row.share : 1.0L - row.share) * (is_right ? column.share : 1.0L - column.share) * sample;
        sum.squares += sample * sample / 4;
    }
    return sum;
}

const RlJobKind rl_job_resize = {size_resize, lower_resize, expect_resize};
