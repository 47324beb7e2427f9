#pragma once

#include_next <sys/mman.h>

#include <sys/syscall.h>
#include <unistd.h>

#define MFD_CLOEXEC 1U
#define memfd_create(name, flags) ((int)syscall(SYS_memfd_create, name, flags))
