#include "cli/options.h"

static const RlOption options[] = {
    RL_DEVICE_OPTION,
    RL_VARY_OPTION,
    RL_MEASURED_OPTION,
    RL_FORMAT_OPTION,
    {"details", 0, NULL, "Every step, suspect and piece of advice, for every case"},
    {0},
};

const RlCommand rl_command_analyze = {
    .name = "analyze",
    .arguments = "WORKLOAD -d DEVICE",
    .summary = "predict a time, say what limits it, and judge a measured figure",
    .examples = "  roofline analyze fft length=4096 batch=1000 -d gtx-680\n"
                "  roofline analyze matmul m=4096 n=4096 k=4096 -d rtx-2060 --measured 23.1us\n"
                "  roofline analyze llm-decode weights=6GB -d agx-orin-64gb --vary mode=15w,30w,maxn\n"
                "  roofline analyze my-workload.yaml -d cuda:0 --format json\n",
    .options = options,
    .ask = roofline_analyze,
};
