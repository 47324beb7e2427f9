#include "cli/options.h"

static const RlOption options[] = {
    RL_DEVICE_OPTION,
    RL_VARY_OPTION,
    RL_MEASURED_OPTION,
    RL_FORMAT_OPTION,
    {"details", 0, NULL, "Every step, suspect and piece of advice, for every case"},
    {0},
};

const RlCommand rl_command_compare = {
    .name = "compare",
    .arguments = "WORKLOAD -d A -d B ...",
    .summary = "split the speed ratio of devices, or of variants, into its causes",
    .examples = "  roofline compare fft length=4096 batch=4096 -d tegra-k1 -d gtx-680\n"
                "  roofline compare fft length=4096 -d tegra-k1 -d gtx-680 --measured 10ms,0.2ms\n"
                "  roofline compare streamed-matmul -d gtx-480 -d m2050,ecc=off --vary streams=1..16\n"
                "  roofline compare matmul m=640 n=480 k=320 -d gtx-1080 --vary precision=fp32,fp64\n"
                "  roofline compare node*.yaml\n",
    .options = options,
    .ask = roofline_compare,
};
