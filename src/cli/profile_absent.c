/* In place of profile.c, in a build for a system whose programs cannot be profiled. */
#include "cli/command.h"

static int refuse(G_GNUC_UNUSED const RlInvocation *call, GError **error)
{
    rl_fail(error, RL_ERROR_UNSUPPORTED,
            "`profile` needs 64-bit Linux; here, record with Nsight Compute, nvprof or PyTorch's profiler, and give "
            "its file to `roofline import`");
    return 1;
}

const RlCommand rl_command_profile = {
    .name = "profile",
    .summary = "record a program, as a workload; on 64-bit Linux only",
    .run = refuse,
};
