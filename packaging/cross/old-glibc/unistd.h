#pragma once

#include_next <unistd.h>

#include <sys/syscall.h>

#define gettid() ((pid_t)syscall(SYS_gettid))
