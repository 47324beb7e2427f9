#include "profile/cuda/module/chooser.h"
#include "profile/cuda/module/echo.h"
#include "profile/cuda/module/pageable.h"
#include "profile/cuda/module/signature.h"
#include "profile/cuda/module/threads.h"
#include "tests/support/support.h"

#include <stdio.h>

static const RlChooserState replaying = {.may_count = true, .time_used = 0.9};

/* Counts the launch if it is chosen, and otherwise times it. Returns the set, or -1. */
static int launch(uint64_t kernel, uint64_t shape, uint64_t arguments, uint64_t nanoseconds, RlChooserState state)
{
    RlLaunchKey key = {.kernel = rl_signature_mix(1, kernel)};
    key.shape = rl_signature_mix(key.kernel, shape);
    key.signature = rl_signature_mix(key.shape, arguments);
    const RlChoice choice = rl_chooser_choose(key, state);
    if (choice.set >= 0)
        rl_chooser_counted(choice, (RlCounted){1U << choice.set, choice.set <= 1 ? nanoseconds : 0}, state.single_sets);
    else
        rl_chooser_timed(choice.variant, nanoseconds);
    return choice.set;
}

static void use_up_the_free_counts(void)
{
    rl_chooser_reset();
    for (int shape = 0; shape < RL_CHOOSER_FREE_SHAPES; shape++)
        g_assert_cmpint(launch(1, shape, 0, 1000, replaying), ==, 0);
}

static void a_new_kernel_is_always_counted_once(void)
{
    use_up_the_free_counts();
    for (int shape = 100; shape < 100000; shape++)
        g_assert_cmpint(launch(1, shape, 0, 1000, replaying), ==, -1);
    g_assert_cmpint(launch(2, 0, 0, 1000, (RlChooserState){0}), ==, -1);
    g_assert_cmpint(launch(2, 0, 0, 1000, replaying), ==, 0);
    g_assert_cmpint(launch(2, 0, 0, 1000, replaying), ==, -1);
}

static void other_arguments_are_counted_if_their_time_matters(void)
{
    use_up_the_free_counts();
    int twins = 0, longer = 0, tiny = 0;
    for (int step = 0; step < 100; step++) {
        launch(2, 0, 0, 100000, replaying);
        twins += launch(2, 0, 1, 102000, replaying) == 0;
        longer += launch(2, 0, 2, 300000, replaying) == 0;
        tiny += launch(2, 0, 3, 1000, replaying) == 0;
    }
    g_assert_true(twins == 0 && longer == 1 && tiny == 0);
    g_assert_cmpint(launch(2, 0, 3, 1000, (RlChooserState){.may_count = true, .time_used = 0.01}), ==, 0);
}

static void single_sets_change_seldom(void)
{
    enum {
        SETS = 4,
        KERNELS = 50
    };
    rl_chooser_reset();
    int samples = 0, changes = 0, current = 1;
    for (int step = 0; step < 20; step++) {
        for (int kernel = 0; kernel < KERNELS; kernel++) {
            const int set = launch(kernel, 0, 0, 1000, (RlChooserState){.may_count = true, .single_sets = SETS});
            samples += set >= 0;
            changes += set >= 0 && set != current;
            current = set >= 0 ? set : current;
            g_assert_cmpint(set, !=, 0);
        }
    }
    g_assert_cmpint(samples, ==, (gint64)SETS * KERNELS);
    g_assert_cmpint(changes, ==, SETS - 1);
}

static void signatures_follow_sizes_alone(void)
{
    typedef struct {
        const void *data;
        int32_t count;
        float rate;
    } Arguments;
    static const char arrays[2][64];
    const Arguments first = {arrays[0], 4096, 0.5F}, moved = {arrays[1], 4096, -3.25F},
                    larger = {arrays[0], 4097, 0.5F};
    const uint64_t signature = rl_signature_add_argument(1, &first, sizeof first);
    g_assert_cmpuint(rl_signature_add_argument(1, &moved, sizeof moved), ==, signature);
    g_assert_cmpuint(rl_signature_add_argument(1, &larger, sizeof larger), !=, signature);
    g_assert_cmpuint(rl_signature_add_argument(1, &(double){0.1}, 8), ==,
                     rl_signature_add_argument(1, &(double){0.7}, 8));
}

static void *wait_for_lock(void *lock)
{
    g_mutex_lock(lock);
    g_mutex_unlock(lock);
    return NULL;
}

static void own_threads_are_not_the_programs(void)
{
    static GMutex lock;
    g_mutex_lock(&lock);
    rl_threads_start_own(true);
    GThread *own = g_thread_new(NULL, wait_for_lock, &lock);
    rl_threads_start_own(false);
    g_assert_false(rl_threads_has_others());
    GThread *other = g_thread_new(NULL, wait_for_lock, &lock);
    g_assert_true(rl_threads_has_others());
    g_mutex_unlock(&lock);
    g_thread_join(own);
    g_thread_join(other);
}

static void *print_from_the_program(void *unused)
{
    fputs("host\n", stdout);
    return unused;
}

static void a_replayed_kernel_prints_once(void)
{
    FILE *usual = stdout;
    char printed[64] = "";
    stdout = fmemopen(printed, sizeof printed, "w");
    rl_echo_hold();
    printf("a %d\nb\n", 9);
    g_thread_join(g_thread_new(NULL, print_from_the_program, NULL));
    printf("a %d\nb\n", 10);
    rl_echo_release(2);
    rl_echo_hold();
    printf("%s%s", "xy", "xy");
    rl_echo_release(2);
    fclose(stdout);
    stdout = usual;
    g_assert_cmpstr(printed, ==, "host\na 9\nb\nxy");
}

static char pinned[64], global[64];

static bool is_pinned(uint64_t address)
{
    return address - (uintptr_t)pinned < sizeof pinned;
}

static void pointers_to_ordinary_memory_are_found(void)
{
    g_autofree char *heap = g_malloc0(1 << 20);
    const char *const ordinary[] = {heap + 1000, global, (const char *)&heap};
    uint64_t words[] = {0, 4096, UINT64_MAX, (uintptr_t)pinned, (uintptr_t)is_pinned /* read-only */, 0};
    g_assert_false(rl_pageable_is_addressed(words, G_N_ELEMENTS(words), is_pinned));
    for (size_t i = 0; i < G_N_ELEMENTS(ordinary); i++) {
        words[G_N_ELEMENTS(words) - 1] = (uintptr_t)ordinary[i];
        g_assert_true(rl_pageable_is_addressed(words, G_N_ELEMENTS(words), is_pinned));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/chooser/new-kernel", a_new_kernel_is_always_counted_once);
    g_test_add_func("/chooser/other-arguments", other_arguments_are_counted_if_their_time_matters);
    g_test_add_func("/chooser/single-sets", single_sets_change_seldom);
    g_test_add_func("/chooser/signatures", signatures_follow_sizes_alone);
    g_test_add_func("/chooser/threads", own_threads_are_not_the_programs);
    g_test_add_func("/chooser/printing", a_replayed_kernel_prints_once);
    g_test_add_func("/chooser/pageable", pointers_to_ordinary_memory_are_found);
    return g_test_run();
}
