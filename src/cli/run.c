#include "cli/options.h"

static const RlOption options[] = {
    RL_DEVICE_OPTION,
    RL_VARY_OPTION,
    RL_FORMAT_OPTION,
    {"output", 'o', "FILE", "Save the workloads with `measured` filled in; - prints them"},
    {"energy", 0, NULL, "Measure the energy of many short workloads too, at a second each"},
    {.name = "as-first-child"}, /* the library starts the command so, for `timing: first` */
    {0},
};

const RlCommand rl_command_run = {
    .name = "run",
    .arguments = "WORKLOAD -d DEVICE",
    .summary = "execute a workload, and show the measured time beside the prediction",
    .examples = "  roofline run fft length=4096 batch=1000 -d cpu\n"
                "  roofline run matmul m=4096 n=4096 k=4096 -d cuda:0 --vary precision=fp64,fp32,bf16\n"
                "  roofline run my-workload.yaml -d cuda:0 -d opencl:0 -o measured.yaml\n",
    .options = options,
    .ask = roofline_run,
};
