#include "cli/command.h"

static const RlOption options[] = {
    {"output", 'o', "FILE", "Write the YAML to FILE instead of printing it"},
    {"device", 'd', "DEVICE", "The device that a profile ran on, or the catalogue entry that fills a report's gaps"},
    {0},
};

const RlCommand rl_command_import = {
    .name = "import",
    .arguments = "FILE... [KEY=VALUE...]",
    .summary = "read a report of hardware or a benchmark as a device, or a profiler's file as a workload",
    .examples = "  roofline import trace.json.gz -o model.yaml\n"
                "  roofline import devicequery.txt clpeak.log -o card.yaml\n"
                "  roofline import clinfo.txt:1 memory.bandwidth=34GB/s\n"
                "  ncu --set roofline --page raw --csv ./app | roofline import - -o app.yaml\n",
    .options = options,
    .default_output = "-",
    .ask = roofline_import,
};
