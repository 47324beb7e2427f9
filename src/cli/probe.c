#include "cli/options.h"

static const RlOption options[] = {
    {"quick", 'q', NULL, "measure only fp32, fp64 and DRAM"},
    {"patterns", 0, NULL, "add the bandwidth of each access pattern"},
    {"sustained", 0, NULL, "add the rates that last for seconds, and what work costs in energy"},
    {"output", 'o', "FILE", "write the profile here, not among the saved ones; takes {host} and {rank}"},
    RL_FORMAT_OPTION,
    {0},
};

const RlCommand rl_command_probe = {
    .name = "probe",
    .arguments = "[DEVICE...]",
    .summary = "measure the attached devices, print their roofs and save them",
    .examples = "roofline probe\n"
                "roofline probe cuda:0 --quick\n"
                "roofline probe opencl --patterns\n"
                "roofline probe cpu --sustained -o node-{host}.yaml\n",
    .options = options,
    .ask = roofline_probe,
};
