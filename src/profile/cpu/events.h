/* What the module inside a CPU program tells `roofline profile`, in the lines of profile/events.h.
 *
 * The module knows where control went, not what instructions do: it sends their bytes, and the reader classifies them.
 * A connection stands alone. After a fork, an exec, or the loss of its descriptor, a process starts a new one, and
 * describes its mappings and code again. Counts and times are increments, sent about ten times a second and at exit.
 * A process that ends within a few milliseconds, and is not the launcher's own child, never connects.
 *
 *   process  pid, parent's pid; the path of the program
 *   thread   thread, tid, CLOCK_MONOTONIC in nanoseconds at its start. The module uses no thread's number twice.
 *   ended    thread, CLOCK_MONOTONIC in nanoseconds. Threads that last as long as their process have none.
 *   mapping  start, end, offset in the file; the path, which is empty for code made at run time.
 *            An executable mapping, sent before any line that points into it. It replaces those that it overlaps, and
 *            all lines about these come before it.
 *   code     number, address; the bytes in hexadecimal. Whole instructions that follow each other in memory. Pieces
 *            may overlap. Sent before the first `ran` that names it; a later `code` may take over its number.
 *   ran      thread, code's number, length, count, target, whether in a window.
 *            The first `length` bytes of the code ran `count` times. Branches before the last instruction fell through.
 *            Then control went to `target`, which is 0 after a return, an indirect jump or an indirect call. Each
 *            signal, and each start or end of a window, may lose one such run, so flows do not balance exactly.
 *   lanes    thread, address, executions, lanes, whether in a window.
 *            The instruction there has an AVX-512 mask, and computes with floating point or touches memory. `lanes` is
 *            the sum of its mask's set bits, of as many as it has elements. `ran` covers these executions too.
 *   repeats  thread, address, executions, repeats, whether in a window. Likewise the sum of rcx at a `rep movs` or
 *            `rep stos`.
 *   time     thread, address, nanoseconds, an RlCpuState. The thread's CPU time, the kernel's part included.
 *            Time in windows and in the translator has the address 0.
 *   window   thread, its CPU clock in nanoseconds when the window began, the footprint in lines. See window.h.
 *   span     thread, then an RlWindowSpan of its last window, with the instruction's address as the site
 *   copy     start, end, address. Translated code lies there, and begins with the instruction at that address.
 *   uncounted  why this process gets times alone from here on, as the end of a sentence
 *   untimed    why it gets no times, or none from here on
 *   gpu        the process has used a GPU, and the module has stopped in it for good */
#pragma once

#define RL_CPU_COLLECTOR "cpu"

/* The module's file, for LD_PRELOAD, with the token as it stands: glibc expands it, so that a 32-bit child finds an
 * empty library, and musl does not, so that it finds nothing and goes on. AddressSanitizer refuses to come second
 * unless ASAN_OPTIONS holds RL_CPU_ASAN_OPTION. */
#define RL_CPU_MODULE "counter-$PLATFORM.so"
#define RL_CPU_ASAN_OPTION "verify_asan_link_order=0"

/* The module's settings, as decimal numbers in the environment. */
#define RL_CPU_LAUNCHER "ROOFLINE_CPU_LAUNCHER"     /* a pid. Its children count from their start, others soon after. */
#define RL_CPU_WITH_GPU "ROOFLINE_CPU_WITH_GPU"     /* 1: also count a process that uses a GPU */
#define RL_CPU_HAS_GPU "ROOFLINE_CPU_HAS_GPU"       /* 1: the machine has a GPU that CUDA could use */
#define RL_CPU_TIMES_ONLY "ROOFLINE_CPU_TIMES_ONLY" /* 1: count nothing */
#define RL_CPU_SEND_COPIES "ROOFLINE_CPU_SEND_COPIES" /* 1: send `copy` lines */
#define RL_CPU_UNLIMITED "ROOFLINE_CPU_UNLIMITED"     /* 1: translate whatever it costs, and record many windows */

/* How a thread ran when a sample of time was taken. */
typedef enum {
    RL_CPU_COUNTED,   /* in the counting copy: the time belongs to the `ran` lines outside windows */
    RL_CPU_IN_WINDOW, /* counted too, but slowed by recording addresses: no measure of the program's own time */
    RL_CPU_OVERHEAD,  /* in the module's own instructions: not the program's time */
    /* The rest ran natively, so that no `ran` line covers its work. */
    RL_CPU_NOT_STARTED,     /* before counting began, or on the way back from code that cannot be counted */
    RL_CPU_OVER_BUDGET,     /* translating had taken too large a share of the time */
    RL_CPU_AWAITING_GPU,    /* the process has loaded a GPU's library, and was doing no arithmetic */
    RL_CPU_CHANGING_CODE,   /* the code is writable or shared, or is rewritten often */
    RL_CPU_UNSUITABLE_CODE, /* the code depends on its own address, as restartable sequences do */
    RL_CPU_NOT_COUNTING,    /* see `uncounted` */
    RL_CPU_STATE_COUNT
} RlCpuState;
