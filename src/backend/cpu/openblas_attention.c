/* Fused attention on the CPU. A thread takes a tile of queries through the keys in steps, each of which is two OpenBLAS
 * products with a softmax between, all within its own caches. 16-bit elements are widened to fp32 step by step. */
#include "backend/cpu/openblas_threads.h"
#include "backend/library.h"
#include "backend/routines/attention.h"
#include "kernels/workload/cpu-scores.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#if defined __x86_64__ && defined __GLIBC__
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

enum {
    TILE_ROWS = 128,
    STEP_KEYS = 256,
    FEW_ROWS = 16, /* up to which a tile takes short steps, whose keys stay in L1 while it widens or repacks them */
    SHORT_STEP_KEYS = 64,
    LINE_BYTES = 64,
    FP16_MANTISSA = 10,
    BF16_MANTISSA = 7,
};

/* What a tile has summed so far, relative to each row's largest score. */
typedef struct {
    float largest[TILE_ROWS], divisors[TILE_ROWS];
    float *sums;
} Progress;

typedef struct {
    float *queries, *keys, *values, *scores;
} Workspace;

typedef struct {
    RlLibraryPlan base;
    RlAttentionTask task;
    float scale;
    int mantissa;     /* of a 16-bit element, or 0 for fp32 */
    size_t head_rows; /* of queries, that share a head of keys */
    size_t head_tiles, tiles;
    int parts;             /* of the keys, where there are fewer tiles than threads */
    Progress *progress;    /* one for each thread */
    Workspace *workspaces; /* likewise */
} AttentionPlan;

typedef struct {
    size_t key_head, row; /* counted over the whole batch */
    int top, rows;        /* among the rows of that head */
} Tile;

static Tile tile_at(const AttentionPlan *plan, size_t index)
{
    size_t key_head = index / plan->head_tiles, top = index % plan->head_tiles * TILE_ROWS;
    return (Tile){key_head, key_head * plan->head_rows + top, (int)top, (int)MIN(plan->head_rows - top, TILE_ROWS)};
}

/* `count` elements from number `start`, as floats: where they lie, or in `room`. */
VECTORISED static const float *widen(const AttentionPlan *plan, const void *array, size_t start, size_t count,
                                     float *room)
{
    if (!plan->mantissa)
        return (const float *)array + start;
    const uint16_t *narrow = (const uint16_t *)array + start;
    int mantissa = plan->mantissa;
    for (size_t i = 0; i < count; i++)
        room[i] = rl_narrow_decode(narrow[i], sizeof *narrow, mantissa);
    return room;
}

VECTORISED static void store_tile(const AttentionPlan *plan, Tile tile, const Progress *progress)
{
    size_t size = plan->task.value_size;
    int mantissa = plan->mantissa;
    for (int row = 0; row < tile.rows; row++) {
        const float *sums = progress->sums + row * size, share = 1 / progress->divisors[row];
        size_t start = (tile.row + row) * size;
        if (mantissa)
            for (size_t i = 0; i < size; i++)
                ((uint16_t *)plan->base.task.out)[start + i] =
                    rl_narrow_encode(sums[i] * share, sizeof(uint16_t), mantissa);
        else
            for (size_t i = 0; i < size; i++)
                ((float *)plan->base.task.out)[start + i] = sums[i] * share;
    }
}

/* Makes a row's sums relative to a score that is at least its largest so far. */
RL_SCORES_INLINE void raise_largest(const AttentionPlan *plan, Progress *progress, int row, float largest)
{
    if (largest == progress->largest[row])
        return;
    float shrink = rl_quick_exp(plan->scale * (progress->largest[row] - largest));
    size_t size = plan->task.value_size;
    for (size_t i = 0; i < size; i++)
        progress->sums[row * size + i] *= shrink;
    progress->divisors[row] *= shrink;
    progress->largest[row] = largest;
}

/* The online softmax: turns the scores of `count` keys into weights. */
VECTORISED static void weigh(const AttentionPlan *plan, Tile tile, int key, int count, float *scores,
                             Progress *progress)
{
    const RlMask mask = plan->task.mask;
    for (int row = 0; row < tile.rows; row++, scores += count) {
        int query = (tile.top + row) % mask.queries;
        int first = CLAMP(rl_mask_first(mask, query) - key, 0, count);
        int end = CLAMP(rl_mask_end(mask, query) - key, first, count);
        raise_largest(plan, progress, row, rl_largest_score(scores + first, end - first, progress->largest[row]));
        progress->divisors[row] += rl_weigh_scores(scores + first, end - first, progress->largest[row], plan->scale);
        memset(scores, 0, first * sizeof *scores);
        memset(scores + end, 0, (count - end) * sizeof *scores);
    }
}

static void take_step(const AttentionPlan *plan, Tile tile, const float *queries, int key, int count, int thread)
{
    const RlAttentionTask *task = &plan->task;
    const Workspace *room = &plan->workspaces[thread];
    Progress *progress = &plan->progress[thread];
    int head = task->head_size, value = task->value_size, pitch = rl_attention_value_pitch(task);
    size_t place = tile.key_head * task->mask.keys + key;

    const float *keys = widen(plan, plan->base.task.b, place * head, (size_t)count * head, room->keys);
    if (tile.rows == 1)
        cblas_sgemv(CblasRowMajor, CblasNoTrans, count, head, 1, keys, head, queries, 1, 0, room->scores, 1);
    else
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, tile.rows, count, head, 1, queries, head, keys, head, 0,
                    room->scores, count);
    weigh(plan, tile, key, count, room->scores, progress);
    const float *values =
        task->is_latent ? keys : widen(plan, plan->base.task.c, place * value, (size_t)count * value, room->values);
    if (tile.rows == 1)
        cblas_sgemv(CblasRowMajor, CblasTrans, count, value, 1, values, pitch, room->scores, 1, 1, progress->sums, 1);
    else
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, tile.rows, value, count, 1, room->scores, count, values,
                    pitch, 1, progress->sums, value);
}

static void attend(const AttentionPlan *plan, Tile tile, int part, int thread)
{
    const RlAttentionTask *task = &plan->task;
    Progress *progress = &plan->progress[thread];
    memset(progress->sums, 0, sizeof(float) * tile.rows * task->value_size);
    for (int row = 0; row < tile.rows; row++) {
        progress->largest[row] = -G_MAXFLOAT;
        progress->divisors[row] = 0;
    }
    const float *queries = widen(plan, plan->base.task.a, tile.row * task->head_size,
                                 (size_t)tile.rows * task->head_size, plan->workspaces[thread].queries);
    const RlKeyRange range = rl_mask_range(task->mask, tile.top, tile.rows);
    int64_t seen = range.end - range.first, end = range.first + seen * (part + 1) / plan->parts;
    int step = tile.rows > FEW_ROWS ? STEP_KEYS : SHORT_STEP_KEYS;
    for (int64_t key = range.first + seen * part / plan->parts; key < end; key += step)
        take_step(plan, tile, queries, (int)key, (int)MIN(end - key, step), thread);
}

/* Adds the other parts' progress to the first one's. */
static void combine(const AttentionPlan *plan, Tile tile, Progress *parts)
{
    size_t size = plan->task.value_size;
    for (Progress *part = parts + 1; part < parts + plan->parts; part++)
        for (int row = 0; row < tile.rows; row++) {
            float largest = fmaxf(parts->largest[row], part->largest[row]);
            raise_largest(plan, parts, row, largest);
            raise_largest(plan, part, row, largest);
            parts->divisors[row] += part->divisors[row];
            for (size_t i = row * size; i < (row + 1) * size; i++)
                parts->sums[i] += part->sums[i];
        }
}

/* Each round of tiles goes to the threads in the other order, which evens out the growing causal ones. */
static void attend_whole_tiles(const AttentionPlan *plan, int thread)
{
    size_t threads = plan->base.threads;
    for (size_t round = 0; round * threads < plan->tiles; round++) {
        size_t index = round * threads + (round % 2 ? threads - 1 - thread : (size_t)thread);
        if (index < plan->tiles) {
            attend(plan, tile_at(plan, index), 0, thread);
            store_tile(plan, tile_at(plan, index), &plan->progress[thread]);
        }
    }
}

static void execute_part(const void *context, int phase, int thread)
{
    const AttentionPlan *plan = context;
    if (plan->parts == 1) {
        attend_whole_tiles(plan, thread);
        return;
    }
    const Tile tile = tile_at(plan, thread / plan->parts);
    if (phase == 0) {
        attend(plan, tile, thread % plan->parts, thread);
    } else if (thread % plan->parts == 0) {
        combine(plan, tile, &plan->progress[thread]);
        store_tile(plan, tile, &plan->progress[thread]);
    }
}

static bool prepare(void *context, G_GNUC_UNUSED void *queue, GError **error)
{
    AttentionPlan *plan = context;
    const RlAttentionTask task = plan->task = *RL_DETAILS(const RlAttentionTask, &plan->base.task);
    RlType type = plan->base.task.type;
    plan->scale = 1 / sqrtf((float)task.head_size);
    plan->mantissa = type == RL_TYPE_FP16 ? FP16_MANTISSA : type == RL_TYPE_BF16 ? BF16_MANTISSA : 0;
    plan->head_rows = (size_t)task.heads / task.kv_heads * task.mask.queries;
    plan->head_tiles = (plan->head_rows + TILE_ROWS - 1) / TILE_ROWS;
    plan->tiles = plan->head_tiles * task.batch * task.kv_heads;
    plan->parts = (int)MAX(MIN(plan->base.threads / plan->tiles, (size_t)task.mask.window / STEP_KEYS), 1);
    plan->base.threads = (int)MIN((size_t)plan->base.threads, plan->tiles * plan->parts);
    plan->base.phases = plan->parts > 1 ? 2 : 1;

    size_t head = task.head_size, value = task.value_size;
    plan->progress = g_new(Progress, plan->base.threads);
    plan->workspaces = g_new0(Workspace, plan->base.threads);
    for (int thread = 0; thread < plan->base.threads; thread++) {
        Workspace *room = &plan->workspaces[thread];
        size_t floats = (size_t)TILE_ROWS * STEP_KEYS + (TILE_ROWS + STEP_KEYS) * (head + value);
        room->scores = aligned_alloc(LINE_BYTES, floats * sizeof(float));
        if (!room->scores)
            return rl_fail(error, RL_ERROR_UNSUPPORTED, "too little memory is left for the attention's work space");
        room->queries = room->scores + (size_t)TILE_ROWS * STEP_KEYS;
        room->keys = room->queries + TILE_ROWS * head;
        room->values = room->keys + STEP_KEYS * head;
        plan->progress[thread].sums = room->values + STEP_KEYS * value;
    }
    return true;
}

static void release(void *context)
{
    AttentionPlan *plan = context;
    for (int thread = 0; thread < plan->base.threads; thread++)
        free(plan->workspaces[thread].scores);
    g_free(plan->workspaces);
    g_free(plan->progress);
}

RL_MODULE_EXPORT const RlLibraryOps rl_library_ops = {
    .version = RL_LIBRARY_VERSION,
    .types = 1U << RL_TYPE_FP32 | 1U << RL_TYPE_TF32 | 1U << RL_TYPE_FP16 | 1U << RL_TYPE_BF16,
    .open = rl_openblas_take,
    .close = rl_openblas_give_back,
    .plan_size = sizeof(AttentionPlan),
    .prepare = prepare,
    .execute_part = execute_part,
    .release = release,
};
