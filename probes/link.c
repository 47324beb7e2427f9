/* The host link: each way by size, both ways at once, and beside a kernel. */
#include "probes/roofs.h"
#include "probes/steps.h"

#include <math.h>

typedef struct {
    size_t size; /* of each; a large pageable copy must pass the host's caches */
    char *pinned, *pageable;
} Host;

static RlOperation transfer(const RlBench *bench, RlOperationKind kind, void *host, size_t bytes, int queue)
{
    return (RlOperation){kind, queue, .copy = {kind == RL_OPERATION_UPLOAD ? bench->b : bench->c, 0, host, bytes}};
}

/* The wall time of the operations and the wait for them. */
static bool time_once(RlBench *bench, const RlOperation *operations, size_t count, int least, RlSampled *sampled,
                      GError **error)
{
    RlSampling sampling = {.count = 1, .tolerance = 0.01, .patience = 0.02, .least = least};
    if (!rl_sample_batch(bench->backend, &(RlBatch){operations, .count = count}, &sampling, sampled, error))
        return false;
    sampled->disturbed |= bench->busy;
    return true;
}

static bool sweep(RlBench *bench, RlOperationKind kind, char *memory, size_t largest, const char *curve, RlKey key,
                  GError **error)
{
    for (size_t bytes = 4096; bytes <= largest; bytes *= bytes < (1 << 20) ? 4 : 2) {
        RlOperation operation = transfer(bench, kind, memory, bytes, 0);
        RlSampled sampled;
        if (!time_once(bench, &operation, 1, bytes < (1 << 24) ? 9 : 3, &sampled, error))
            return false;
        double rate = (double)bytes / sampled.seconds;
        rl_bench_add_point(bench, curve, (double)bytes, RL_BYTE_RATE, rate);
        /* The peak is the best of the large sizes, because other processes' use of host memory varies. */
        if (bytes >= largest / 2)
            rl_bench_offer(bench, key, rate, &sampled);
    }
    return true;
}

/* Leaves random words in all the host memory, having checked that they arrive both ways. */
static bool check_copies(RlBench *bench, const Host *host, GError **error)
{
    RlBackend *backend = bench->backend;
    size_t half = host->size / 2;
    char *second = host->pinned + half;
    if (!rl_backend_download(backend, (RlCopy){bench->a, 0, host->pageable, host->size}, error) ||
        !rl_backend_upload(backend, (RlCopy){bench->b, 0, host->pageable, half}, error) ||
        !rl_backend_download(backend, (RlCopy){bench->b, 0, host->pinned, half}, error) ||
        !rl_backend_upload(backend, (RlCopy){bench->c, 0, host->pinned, half}, error) ||
        !rl_backend_download(backend, (RlCopy){bench->c, 0, second, half}, error))
        return false;
    for (size_t i = half / 4 - 1; i > 1021; i -= 1021)
        if (((const uint32_t *)second)[i] != rl_word((uint32_t)i, RL_SEED_A))
            return rl_fail(error, RL_ERROR_FAILED, "copied data came back changed");
    return true;
}

static bool time_duplex(RlBench *bench, const Host *host, GError **error)
{
    const RlOperation both[] = {
        transfer(bench, RL_OPERATION_UPLOAD, host->pinned, host->size / 2, 0),
        transfer(bench, RL_OPERATION_DOWNLOAD, host->pinned + host->size / 2, host->size / 2, 1),
    };
    RlSampled sampled;
    if (!time_once(bench, both, 2, 5, &sampled, error))
        return false;
    rl_bench_offer(bench, RL_KEY_LINK_DUPLEX, (double)host->size / sampled.seconds, &sampled);
    return true;
}

static bool time_overlap(RlBench *bench, const Host *host, GError **error)
{
    RlProbeTask task;
    double flops = rl_roofs_best(bench, RL_KEY_FP32, &task, NULL);
    double upload = (double)host->size / bench->measured[RL_KEY_LINK_UPLOAD].value;
    if (flops == 0)
        return true;
    task.rounds = (uint32_t)ceil(upload * flops / rl_task_work(&task));
    RlOperation both[2] = {[1] = transfer(bench, RL_OPERATION_UPLOAD, host->pinned, host->size, 1)};
    RlSampled alone, together;
    if (!rl_bench_bind(bench, &task, &both[0], error) || !time_once(bench, both, 1, 3, &alone, error) ||
        !time_once(bench, both, 2, 3, &together, error))
        return false;
    double hidden = (alone.seconds + upload - together.seconds) / fmin(alone.seconds, upload);
    rl_bench_offer(bench, RL_KEY_LINK_OVERLAP, round(100 * CLAMP(hidden, 0.01, 1)) / 100, &together);
    return true;
}

static bool time_tiny_copy(RlBench *bench, const Host *host, GError **error)
{
    RlOperation tiny = transfer(bench, RL_OPERATION_UPLOAD, host->pinned, 4, 0);
    RlSampled sampled;
    if (!time_once(bench, &tiny, 1, 50, &sampled, error))
        return false;
    rl_bench_offer(bench, RL_KEY_HOST_COPY, sampled.seconds, &sampled);
    return true;
}

/* Overwrites `c`, so the triad must have been checked. */
bool rl_probe_link(RlBench *bench, GError **error)
{
    if (!bench->info->has_link)
        return true;
    size_t largest = bench->info->is_cpu ? 64 << 20 : 128 << 20;
    Host host = {.size = MIN(largest, (size_t)1 << (g_bit_storage(bench->size) - 1))};
    g_autofree char *pageable = host.pageable = g_try_malloc(host.size);
    if (!pageable)
        return rl_fail(error, RL_ERROR_FAILED, "the host is out of memory");
    host.pinned = rl_pinned_new(bench->backend, host.size, error);
    bool ok =
        host.pinned && check_copies(bench, &host, error) && time_tiny_copy(bench, &host, error) &&
        sweep(bench, RL_OPERATION_UPLOAD, host.pinned, host.size, "upload.pinned", RL_KEY_LINK_UPLOAD, error) &&
        sweep(bench, RL_OPERATION_DOWNLOAD, host.pinned, host.size, "download.pinned", RL_KEY_LINK_DOWNLOAD, error) &&
        sweep(bench, RL_OPERATION_UPLOAD, pageable, host.size, "upload.pageable", RL_KEY_HOST_UPLOAD, error) &&
        sweep(bench, RL_OPERATION_DOWNLOAD, pageable, host.size, "download.pageable", RL_KEY_HOST_DOWNLOAD, error) &&
        time_duplex(bench, &host, error) && time_overlap(bench, &host, error);
    rl_pinned_free(bench->backend, host.pinned);
    return ok;
}
