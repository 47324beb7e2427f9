/* Gathers and sparse products. Their indices are drawn on the device, or come from the matrix's file. */
#include "kernels/workload/sparse.h"
#include "backend/routines/spmv.h"
#include "execute/job.h"
#include "models/engine/steps/gather.h"
#include "models/engine/steps/spmv.h"

#include "sparse.cl.h"
#include "sparse.h.h"

#include <math.h>

enum {
    TUNED_GATHER_ITEMS = 4,
    MOST_ROW_LANES = 32,
    LANE_ENTRIES = 2, /* that a thread should have of its row */
};

/* The places in a product's `own`. */
enum {
    STARTS,
    COLUMNS,
};

static const char *source(void)
{
    g_autofree char *text = g_strconcat(sparse_h, sparse_cl, NULL);
    return g_intern_string(text);
}

static RlArray index_array(double count)
{
    return (RlArray){.precision = RL_PRECISION_INT32, .count = count};
}

static bool check_indices(double largest, GError **error)
{
    return largest <= G_MAXINT ||
           rl_fail(error, RL_ERROR_UNSUPPORTED, "its sizes must be under 2^31, as its indices are");
}

/* Once, before the job is timed. */
static bool draw(RlJob *job, RlWorkloadLaunch description, double items, GError **error)
{
    RlLaunch launch;
    description.source = source();
    description.shape = rl_shape_plain(job->info, items, G_MAXINT);
    return rl_runner_compile(job->runner, &description, &launch, error) &&
           rl_backend_launch(job->runner->backend, &launch, error);
}

static int gather_items(const RlJob *job)
{
    return rl_job_width(job) > 1 ? TUNED_GATHER_ITEMS : 1;
}

static bool size_gather(RlJob *job, GError **error)
{
    const RlGather *gather = rl_gather_of(&job->step);
    job->a = rl_job_array(job, gather->table * gather->width);
    job->out = rl_job_array(job, gather->elements * gather->width);
    job->own[0] = index_array(gather->elements);
    int width = rl_job_width(job);
    while (fmod(gather->width, width) != 0)
        width /= 2;
    job->shape = rl_shape_plain(job->info, job->out.count / width, INFINITY);
    job->shape.width = width;
    if (rl_job_has_blocks(job))
        job->shape.blocks = ceil(job->shape.blocks / gather_items(job));
    return check_indices(fmax(gather->table, job->shape.blocks), error);
}

static bool lower_gather(RlJob *job, GError **error)
{
    const RlGather *gather = rl_gather_of(&job->step);
    double length = gather->width / job->shape.width;
    const RlWorkloadLaunch launch = {
        "gather_rows",       {{"ITEMS", gather_items(job)}, {"ROWS", length > 1}},
        .out = &job->out,    .a = &job->a,
        .shape = job->shape, .first = length,
        .source = source(),  .more = {&job->own[0]},
    };
    const RlWorkloadLaunch drawing = {"draw_indices", .out = &job->own[0], .first = gather->table};
    return draw(job, drawing, gather->elements, error) && rl_job_add_launch(job, &launch, error);
}

static RlSum expect_gather(const RlJob *job, size_t index)
{
    const RlGather *gather = rl_gather_of(&job->step);
    size_t width = (size_t)gather->width, row = rl_draw_below((unsigned)(index / width), (unsigned)gather->table);
    return (RlSum){.value = rl_array_at(&job->a, row * width + index % width)};
}

const RlJobKind rl_job_gather = {size_gather, lower_gather, expect_gather};

static RlDrawnMatrix drawn_matrix(const RlSpmv *spmv)
{
    RlSpread spread = rl_spmv_spread(spmv);
    return (RlDrawnMatrix){(uint64_t)spmv->rows,    (uint64_t)spmv->nonzeros,           (uint64_t)rl_spmv_columns(spmv),
                           (uint64_t)spread.window, (unsigned)spread.scattered_eighths, spread.is_uneven};
}

static bool uses_library(const RlJob *job)
{
    return job->step.implementation == RL_IMPLEMENTATION_LIBRARY && rl_job_has_library(job, RL_ROUTINE_SPMV);
}

/* The threads that share a row in our own kernel. */
static int row_lanes(const RlJob *job)
{
    const RlSpmv *spmv = rl_spmv_of(&job->step);
    int lanes = 1,
        most = job->step.implementation == RL_IMPLEMENTATION_NAIVE || !rl_job_has_blocks(job) ? 1 : MOST_ROW_LANES;
    while (lanes < MIN(most, job->info->block_threads) && 2 * lanes * LANE_ENTRIES <= spmv->nonzeros / spmv->rows)
        lanes *= 2;
    return lanes;
}

static bool size_spmv(RlJob *job, GError **error)
{
    const RlSpmv *spmv = rl_spmv_of(&job->step);
    const RlSparseMatrix *matrix = rl_spmv_matrix(spmv);
    RlElement element = rl_element_of(job->step.precision);
    if (matrix && matrix->is_complex)
        return rl_fail(error, RL_ERROR_UNSUPPORTED,
                       "there is no kernel for a complex matrix, which can only be predicted");
    if (!rl_job_has_blocks(job) && (!element.mantissa || element.bytes < 4))
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "the CPU's sparse product takes only fp64 and fp32");
    job->a = rl_job_array(job, spmv->nonzeros);
    job->b = rl_job_array(job, rl_spmv_columns(spmv));
    job->out = rl_job_array(job, spmv->rows);
    job->own[STARTS] = index_array(spmv->rows + 1);
    job->own[COLUMNS] = index_array(spmv->nonzeros);
    job->terms = job->cost = matrix ? matrix->lengths.longest : ceil(spmv->nonzeros / spmv->rows);
    job->shape = rl_shape_plain(job->info, spmv->rows * row_lanes(job), INFINITY);
    job->shape.items = spmv->rows;
    return check_indices(fmax(spmv->nonzeros, fmax(spmv->rows, job->b.count)), error) &&
           (!uses_library(job) || rl_job_need_library(job, RL_ROUTINE_SPMV, spmv->nonzeros, error));
}

static bool lay_out_matrix(RlJob *job, GError **error)
{
    const RlSpmv *spmv = rl_spmv_of(&job->step);
    const RlSparseMatrix *matrix = rl_spmv_matrix(spmv);
    if (matrix)
        return rl_job_upload(job, &job->own[STARTS], matrix->starts, error) &&
               rl_job_upload(job, &job->own[COLUMNS], matrix->indices, error);
    const RlDrawnMatrix drawn = drawn_matrix(spmv);
    const RlWorkloadLaunch drawing = {
        "draw_matrix",
        {{"SCATTERED", (int)drawn.scattered_eighths}, {"UNEVEN", (int)drawn.is_uneven}},
        .out = &job->own[COLUMNS],
        .first = spmv->nonzeros,
        .second = job->b.count,
        .third = (double)drawn.window,
        .more = {&job->own[STARTS]},
    };
    return draw(job, drawing, spmv->rows, error);
}

static bool lower_spmv(RlJob *job, GError **error)
{
    if (!lay_out_matrix(job, error))
        return false;
    if (uses_library(job)) {
        RlLibraryTask task = {0};
        *RL_DETAILS(RlSpmvDetails, &task) =
            (RlSpmvDetails){(int64_t)job->out.count, (int64_t)job->b.count, (int64_t)job->a.count};
        return rl_job_add_call(job, RL_ROUTINE_SPMV, task, error);
    }
    const RlWorkloadLaunch launch = {
        "spmv",       {{"LANES", row_lanes(job)}}, .out = &job->out,   .a = &job->a,
        .b = &job->b, .shape = job->shape,         .source = source(), .more = {&job->own[STARTS], &job->own[COLUMNS]},
    };
    return rl_job_add_launch(job, &launch, error);
}

static RlSum expect_spmv(const RlJob *job, size_t index)
{
    const RlSpmv *spmv = rl_spmv_of(&job->step);
    const RlSparseMatrix *matrix = rl_spmv_matrix(spmv);
    const RlDrawnRow row = matrix ? (RlDrawnRow){.start = matrix->starts[index],
                                                 .length = matrix->starts[index + 1] - matrix->starts[index]}
                                  : rl_drawn_row(drawn_matrix(spmv), index);
    RlSum sum = {0};
    for (unsigned entry = 0; entry < row.length; entry++) {
        size_t column = matrix ? matrix->indices[row.start + entry] : rl_drawn_column(row, entry);
        rl_sum_add(&sum, (long double)rl_array_at(&job->a, row.start + entry) * rl_array_at(&job->b, column));
    }
    return sum;
}

const RlJobKind rl_job_spmv = {size_spmv, lower_spmv, expect_spmv};
