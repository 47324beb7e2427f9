#pragma once

#include_next <sys/syscall.h>

#define SYS_clone3 435
#ifdef __x86_64__
#define SYS_execveat 322
#endif
