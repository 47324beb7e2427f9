#include "cli/options.h"

static const RlOption options[] = {
    {"device", 'd', "PATTERN",
     "Devices to choose among, such as jetson, geforce, cpu, 'rtx-40*', a name or a file (default: all)"},
    RL_VARY_OPTION,
    RL_FORMAT_OPTION,
    {"need", 'n', "PACE", "The least rate or the longest time, such as 30fps, '20 tokens/s', 5ms"},
    {"watts", 'w', "POWER", "The most power while it works, such as 15W"},
    {"by", 0, "ORDER", "What comes first: time, energy or size; by default size with --need, else time"},
    {"all", 'a', NULL, "Every device, power mode and variant, not one screen"},
    {"output", 'o', "FILE",
     "Chart time against energy in a .pdf, .svg, .png, .eps, .tex or .html file; - draws it as text"},
    RL_CHART_SIZE_OPTION,
    {0},
};

const RlCommand rl_command_rank = {
    .name = "rank",
    .arguments = "WORKLOAD [-d PATTERN...]",
    .summary = "put many devices and their power modes in order, and say which are enough",
    .examples = "  roofline rank fft length=4096 batch=4096\n"
                "  roofline rank model.onnx -d jetson --need 30fps --watts 15W\n"
                "  roofline rank llama-3-8b weights=q4_k_m -d geforce -d apple --need '20 tokens/s'\n"
                "  roofline rank matmul m=4096 n=4096 k=4096 -d 'rtx-40*' --vary precision=fp32,fp16 -o energy.pdf\n",
    .options = options,
    .ask = roofline_rank,
};
