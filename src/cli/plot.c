#include "cli/options.h"

static const RlOption options[] = {
    RL_DEVICE_OPTION,
    RL_VARY_OPTION,
    RL_MEASURED_OPTION,
    {"output", 'o', "FILE", "A .pdf, .svg, .png, .eps, .tex or .html file; without it, a text chart"},
    {"chart", 'c', "KIND",
     "roofline (the default), ratio, breakdown, timeline, sweep, memory, patterns, accuracy or energy"},
    RL_CHART_SIZE_OPTION,
    {"title", 't', "TEXT", "A title above the chart"},
    {"x-range", 'x', "LOW..HIGH", "The ends of the x axis, such as 0.1..100"},
    {"y-range", 'y', "LOW..HIGH", "The ends of the y axis, such as 1GFLOP/s.."},
    {"roofs", 0, "ROOFS",
     "all, or a list such as fp32,fp64,l2,dram, and a CPU's ceilings: scalar, sse2, avx2, no-fma, one-core"},
    {"points", 0, "POINTS", "measured, predicted or both; by default both, but measured for a profile"},
    {"metric", 0, "METRIC", "A sweep's time (the default), flops or bandwidth"},
    {"format", 'f', "FORMAT", "Print the chart as an html page, or as a figure for a latex or markdown document"},
    {0},
};

const RlCommand rl_command_plot = {
    .name = "plot",
    .arguments = "[WORKLOAD...] -d DEVICE... [-o FILE]",
    .summary = "draw a roofline or another chart, for a paper or in the terminal",
    .examples = "  roofline plot profile.yaml --roofs scalar,avx2,one-core -o roofline.pdf\n"
                "  roofline plot fft length=4096 batch=4096 matmul m=2048 n=2048 k=2048 -d gtx-680 -o roofline.pdf\n"
                "  roofline plot fft length=4096 batch=4096 -d tegra-k1 -d gtx-680 --chart ratio -o ratio.svg\n"
                "  roofline plot fft length=4096 --vary batch=1..4096 -d tegra-k1 -d gtx-680 --chart sweep\n"
                "  roofline plot spectrum -o spectrum.pdf --format latex > spectrum-figure.tex\n",
    .options = options,
    .ask = roofline_plot,
};
