#include "core/ranks.h"
#include "tests/profile/played.h"

#define MPIRUN "mpirun --allow-run-as-root --oversubscribe --bind-to none --host localhost:3 -n "

static bool has_open_mpi(void)
{
    g_auto(TestRun) run = test_run("mpirun --version");
    const bool found = run.status == 0 && strstr(run.out, "Open MPI");
    if (!found)
        g_test_skip("needs Open MPI");
    return found;
}

static void assert_path(const char *pattern, const char *expected)
{
    g_autofree char *path = rl_rank_path(pattern);
    g_autoptr(GString) wanted = g_string_new(expected);
    g_string_replace(wanted, "HOST", g_get_host_name(), 0);
    g_assert_cmpstr(path, ==, wanted->str);
}

static void names_follow_slurm(void)
{
    assert_path("a-{rank}.yaml", "a-0.yaml");
    g_setenv("SLURM_PROCID", "5", true);
    g_setenv("SLURM_LOCALID", "0", true);
    assert_path("a.yaml", "a.yaml"); /* a batch script is not a task */
    g_setenv("SLURM_STEP_ID", "0", true);
    assert_path("a.yaml", "a.rank5.yaml");
    assert_path("run.d/a", "run.d/a.rank5");
    assert_path("{host}.yaml", "HOST.yaml");
    assert_path("{other}-{rank}.yaml", "{other}-5.yaml");
    assert_path("/dev/null", "/dev/null");
    g_setenv("SLURM_LOCALID", "1", true);
    assert_path("{host}.yaml", "HOST.rank5.yaml");
    g_unsetenv("SLURM_STEP_ID");
}

static void each_rank_writes_its_own_profile(void)
{
    if (!has_open_mpi())
        return;
    g_autofree char *listed = test_output("mkdir ranks; cd ranks;" MPIRUN
                                          "3 \"$ROOFLINE\" profile \"$PLAYER\" \"$TRACES/known.events\" && ls");
    g_assert_cmpstr(listed, ==, "profile.rank0.yaml\nprofile.rank1.yaml\nprofile.rank2.yaml\n");
    g_autofree char *merged = test_output("roofline analyze ranks/*.yaml");
    assert_contains(merged, "The 3 profiles");
    g_assert_true(g_regex_match_simple("triad<float> +15 ", merged, 0, 0));
}

static void placeholders_are_filled_in(void)
{
    if (!has_open_mpi())
        return;
    g_autofree char *listed = test_output("mkdir named;" MPIRUN "2 \"$ROOFLINE\" profile -o 'named/{host}-{rank}.yaml' "
                                          "\"$PLAYER\" \"$TRACES/mixed.events\" && ls named");
    g_autofree char *expected = g_strdup_printf("%s-0.yaml\n%s-1.yaml\n", g_get_host_name(), g_get_host_name());
    g_assert_cmpstr(listed, ==, expected);
}

static void follows_the_ranks_of_a_launcher_inside_it(void)
{
    if (!has_open_mpi())
        return;
    g_auto(TestRun) run =
        test_run("roofline profile --after 0 -o all.yaml -- " MPIRUN "2 \"$PLAYER\" \"$TRACES/known.events\"");
    g_assert_cmpint(run.status, ==, 0);
    g_assert_true(g_regex_match_simple("triad<float> +10 ", run.err, 0, 0));
}

static void probe_writes_one_file_a_host(void)
{
    if (!has_open_mpi())
        return;
    g_autofree char *listed = test_output(
        "mkdir hosts;" MPIRUN "2 \"$ROOFLINE\" probe cpu --quick -o 'hosts/{host}.yaml' >/dev/null && ls hosts");
    g_autofree char *expected = g_strdup_printf("%s.yaml\n", g_get_host_name());
    g_assert_cmpstr(listed, ==, expected);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_prepare_player();
    g_test_add_func("/cluster/slurm", names_follow_slurm);
    g_test_add_func("/cluster/one-file-a-rank", each_rank_writes_its_own_profile);
    g_test_add_func("/cluster/placeholders", placeholders_are_filled_in);
    g_test_add_func("/cluster/launcher-inside", follows_the_ranks_of_a_launcher_inside_it);
    g_test_add_func("/cluster/probe", probe_writes_one_file_a_host);
    return g_test_run();
}
