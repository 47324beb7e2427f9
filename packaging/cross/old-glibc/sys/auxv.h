#pragma once

#include_next <sys/auxv.h>

#ifdef __aarch64__
#define HWCAP2_BF16 (1 << 14)
#endif
