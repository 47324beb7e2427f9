/* Setting up a build on other machines. */
#include "tests/support/support.h"

/* In a copy, with stand-ins for every tool that would change the machine. */
static void test_a_package_that_the_release_lacks(void)
{
    test_write("tools/dpkg-query", "#!/bin/sh\n");
    test_write("tools/meson", "#!/bin/sh\n");
    test_write("tools/ninja", "#!/bin/sh\n");
    test_write("tools/sudo", "#!/bin/sh\nexec \"$@\"\n");
    test_write("tools/apt-cache", "#!/bin/sh\n[ \"$2\" = oclgrind ] || echo '  Candidate: 1.0'\n");
    test_write("tools/apt-get", "#!/bin/sh\necho \"$@\" >> asked\n");
    g_auto(TestRun) run =
        test_run("chmod +x tools/* && mkdir scripts && cp \"$G_TEST_SRCDIR\"/../scripts/setup scripts &&"
                 "cp tools/meson scripts/needs &&"
                 "PATH=$PWD/tools:$PATH scripts/setup test && cat asked");
    g_assert_cmpint(run.status, ==, 0);
    assert_contains(run.err, "has no oclgrind");
    assert_contains(run.out, " poppler-utils ");
    g_assert_null(strstr(run.out, " oclgrind"));
}

/* A cluster's login node, with no dpkg: pkg-config finds all but hwloc and yajl, and one of those is a module. */
static void test_a_cluster_without_root(void)
{
    test_write("cluster/bin/pkg-config", "#!/bin/sh\ncase $2 in hwloc* | yajl) exit 1 ;; esac\n");
    test_write("cluster/bin/ninja", "#!/bin/sh\n");
    test_write("cluster/modules/Meson/1.4.0.lua", "");
    test_write("cluster/modules/hwloc/2.10.0.lua", "");
    test_write("cluster/modules/hwloc-extras/1.0.lua", "");
    g_auto(TestRun) run = test_run(
        "cd cluster && mkdir scripts && cp \"$G_TEST_SRCDIR\"/../scripts/run \"$G_TEST_SRCDIR\"/../scripts/setup "
        "\"$G_TEST_SRCDIR\"/../scripts/needs scripts && chmod +x bin/* && "
        "for tool in bash cc dirname readlink; do ln -s \"$(command -v $tool)\" bin; done && "
        "env -i PATH=\"$PWD/bin\" MODULEPATH=\"/absent:$PWD/modules\" scripts/run devices");
    g_assert_cmpint(run.status, ==, 1);
    assert_contains(run.err, "without: meson, yajl, hwloc >= 2.4\n");
    assert_contains(run.err, "module load Meson hwloc\n");
    assert_contains(run.err, "now has: yajl\n");
    assert_contains(run.err, "/cluster/packaging/environment.yml\n");
}

static void test_finding_the_toolkit(void)
{
    static const struct {
        const char *variables, *nvcc, *ending;
    } cases[] = {
        {"CUDA_PATH=plain", "conda/bin/nvcc", "plain\n"},     {"CUDA_PATH=conda", "", "conda/targets/sbsa-linux\n"},
        {"", "conda/bin/nvcc", "conda/targets/sbsa-linux\n"}, {"CONDA_PREFIX=conda", "", "conda/targets/sbsa-linux\n"},
        {"CONDA_PREFIX=other", "", "/usr/local/cuda\n"},
    };
    test_write("plain/include/nvrtc.h", "");
    test_write("conda/targets/sbsa-linux/include/nvrtc.h", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found =
            test_output("unset CUDA_PATH CONDA_PREFIX; %s \"$G_TEST_SRCDIR/../src/backend/cuda/find-toolkit\" %s",
                        cases[i].variables, cases[i].nvcc);
        assert_contains(found, cases[i].ending);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/setup/a-package-that-the-release-lacks", test_a_package_that_the_release_lacks);
    g_test_add_func("/setup/a-cluster-without-root", test_a_cluster_without_root);
    g_test_add_func("/setup/finding-the-toolkit", test_finding_the_toolkit);
    return g_test_run();
}
