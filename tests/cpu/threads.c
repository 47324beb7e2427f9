/* The pinned threads, and batches on them. */
#include "backend/cpu/batch.h"
#include "tests/support/support.h"

#include <sched.h>
#include <stdatomic.h>

static cpu_set_t own_mask(void)
{
    cpu_set_t mask;
    g_assert_cmpint(sched_getaffinity(0, sizeof mask, &mask), ==, 0);
    return mask;
}

/* Runs a job on the first and the last allowed CPU, which may be one, and leaves their numbers in `cpus`. */
static RlPoolTime run_on_two(RlPoolJob job, int cpus[2])
{
    g_autoptr(RlTopology) topology = rl_topology_here(NULL);
    cpus[0] = g_array_index(topology->cpus, int, 0);
    cpus[1] = g_array_index(topology->cpus, int, topology->cpus->len - 1);
    g_autoptr(RlPool) pool = rl_pool_new(topology->machine, cpus, 2);
    RlPoolTime time;
    job.workers = 2;
    g_assert_true(rl_pool_run(pool, &job, &time, NULL));
    return time;
}

static void note_mask(RlPool *pool G_GNUC_UNUSED, void *masks, int worker)
{
    ((cpu_set_t *)masks)[worker] = own_mask();
}

static void test_pinning(void)
{
    cpu_set_t before = own_mask(), masks[2];
    int cpus[2];
    run_on_two((RlPoolJob){.function = note_mask, .context = masks}, cpus);
    for (int worker = 0; worker < 2; worker++)
        g_assert_true(CPU_COUNT(&masks[worker]) == 1 && CPU_ISSET(cpus[worker], &masks[worker]));
    cpu_set_t after = own_mask();
    g_assert_true(CPU_EQUAL(&before, &after));
}

static void test_absent_cpu(void)
{
    g_autoptr(RlTopology) topology = rl_topology_here(NULL);
    g_autoptr(RlPool) pool = rl_pool_new(topology->machine, (int[]){100000}, 1);
    g_autoptr(GError) error = NULL;
    g_assert_false(rl_pool_run(pool, &(RlPoolJob){.function = note_mask, .workers = 1}, &(RlPoolTime){0}, &error));
    assert_contains(error->message, "cannot start a thread on CPU 100000");
}

static void second_leaves_its_cpu(RlPool *pool G_GNUC_UNUSED, void *context G_GNUC_UNUSED, int worker)
{
    if (worker == 1)
        g_usleep(20000);
}

static void test_stolen_time(void)
{
    RlPoolTime time = run_on_two((RlPoolJob){.function = second_leaves_its_cpu}, (int[2]){0});
    assert_between(time.stolen, 0.01, time.seconds);
}

static void second_outlasts_three_passes(RlPool *pool G_GNUC_UNUSED, void *passes, int worker)
{
    if (worker == 0)
        atomic_fetch_add((atomic_int *)passes, 1);
    while (worker == 1 && atomic_load((atomic_int *)passes) < 3)
        g_thread_yield();
}

static void test_fast_cores_stay_loaded(void)
{
    atomic_int passes = 0;
    run_on_two((RlPoolJob){second_outlasts_three_passes, &passes, .keep_busy = second_outlasts_three_passes},
               (int[2]){0});
    g_assert_cmpint(atomic_load(&passes), >=, 3);
}

static bool double_on_caller(void *number, void *queue G_GNUC_UNUSED, GError **error)
{
    *(int *)number *= 2;
    return *(int *)number < 1000 || rl_fail(error, RL_ERROR_FAILED, "too large");
}

static void add_one_on_last_thread(const RlCpuWork *work)
{
    if (work->thread == work->threads - 1)
        ++*(int *)work->arguments[0].pointer;
}

static void test_batch_order(void)
{
    g_autoptr(RlBackend) cpu = rl_backend_open(test_context(), "cpu", NULL);
    int host = 1, device[2] = {0};
    RlCpuCompiled add_one = {.kernel = {.function = add_one_on_last_thread}};
    RlCopy copy = {(RlBuffer *)device, sizeof(int), &host, sizeof(int)};
    RlOperation operations[] = {
        {RL_OPERATION_UPLOAD, .copy = copy},
        {RL_OPERATION_LAUNCH, .launch = {(RlCompiled *)&add_one, .grid = {2}, .arguments = {{(RlBuffer *)&device[1]}}}},
        {RL_OPERATION_DOWNLOAD, .copy = copy},
        {RL_OPERATION_CALL, .call = {double_on_caller, &host}},
    };
    RlElapsed elapsed;
    g_assert_true(rl_backend_run(cpu, &(RlBatch){operations, 3, .passes = 9}, &elapsed, NULL));
    g_assert_cmpint(host, ==, 10);
    g_assert_true(elapsed.device > 0 && elapsed.wall == elapsed.device);
    g_assert_true(rl_backend_run(cpu, &(RlBatch){operations, 4, .passes = 2}, NULL, NULL));
    g_assert_cmpint(host, ==, 46);
    g_autoptr(GError) error = NULL;
    g_assert_false(rl_backend_run(cpu, &(RlBatch){operations, 4, .passes = 99}, NULL, &error));
    g_assert_cmpstr(error->message, ==, "too large");
    g_assert_cmpint(host, ==, 1534);
}

static void test_mask_is_obeyed_and_recorded(void)
{
    cpu_set_t whole = own_mask(), one;
    int here = sched_getcpu();
    CPU_ZERO(&one);
    CPU_SET(here, &one);
    RlBackendInfo wide, narrow;
    g_assert_true(rl_backend_describe(test_context(), "cpu", &wide, NULL));
    g_assert_cmpint(sched_setaffinity(0, sizeof one, &one), ==, 0);
    g_assert_true(rl_backend_describe(test_context(), "cpu", &narrow, NULL));
    g_assert_cmpint(sched_setaffinity(0, sizeof whole, &whole), ==, 0);

    g_autofree char *number = g_strdup_printf("%d", here);
    g_assert_true(narrow.units == 1 && narrow.unit_threads == 1);
    g_assert_cmpstr(narrow.conditions[0].name, ==, "cpus");
    g_assert_cmpstr(narrow.conditions[0].text, ==, number);
    g_assert_cmpint(strcmp(wide.identity, narrow.identity) == 0, ==, CPU_COUNT(&whole) == 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cpu/mask", test_mask_is_obeyed_and_recorded);
    g_test_add_func("/cpu/pool/pinning", test_pinning);
    g_test_add_func("/cpu/pool/absent-cpu", test_absent_cpu);
    g_test_add_func("/cpu/pool/stolen-time", test_stolen_time);
    g_test_add_func("/cpu/pool/balance", test_fast_cores_stay_loaded);
    g_test_add_func("/cpu/batch/order", test_batch_order);
    return g_test_run();
}
