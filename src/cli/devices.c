#include "cli/options.h"

static const RlOption options[] = {
    {"all", 'a', NULL, "List every match, even where the pattern names one device"},
    RL_FORMAT_OPTION,
    {0},
};

const RlCommand rl_command_devices = {
    .name = "devices",
    .arguments = "[PATTERN | DEVICE...]",
    .summary = "list attached devices, saved profiles and the catalogue, or show a device's figures",
    .examples = "  roofline devices\n"
                "  roofline devices jetson\n"
                "  roofline devices h100\n"
                "  roofline devices agx-orin-64gb,mode=30w --format json\n",
    .options = options,
    .ask = roofline_devices,
};
