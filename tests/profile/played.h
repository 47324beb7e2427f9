/* For the tests that run `roofline profile` on recorded traces. */
#pragma once

#include "tests/support/support.h"

/* Gives shell commands $PLAYER, $TRACES, and no launcher's rank. Call it after test_init(). */
static inline void test_prepare_player(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *player = g_build_filename(folder, "player", NULL);
    g_setenv("PLAYER", player, true);
    g_setenv("TRACES", test_source("tests/profile/traces"), true);
    g_unsetenv("SLURM_STEP_ID");
}
