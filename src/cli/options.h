/* The options that several commands share. */
#pragma once

#include "cli/command.h"

#define RL_DEVICE_OPTION                                                                                        \
    {                                                                                                           \
        "device", 'd', "DEVICE", "A catalogue name, a file, or cpu, cuda:0 or opencl:0; what-ifs follow commas" \
    }

#define RL_VARY_OPTION                                                                                       \
    {                                                                                                        \
        "vary", 0, "KEY=VALUES",                                                                             \
            "Sweep a key of the workload or the device: KEY=A,B,C or KEY=LOW..HIGH; repeat it for more keys" \
    }

#define RL_MEASURED_OPTION                                                                     \
    {                                                                                          \
        "measured", 'm', "A,B", "A measured time or rate for each device or variant, in order" \
    }

#define RL_FORMAT_OPTION                                                                    \
    {                                                                                       \
        "format", 'f', "FORMAT", "text, csv, markdown, latex, html or json (default: text)" \
    }

#define RL_CHART_SIZE_OPTION                                                                        \
    {                                                                                               \
        "size", 's', "SIZE", "column (the default), wide, slide, a width such as 8cm, or 3.5x2.5in" \
    }
