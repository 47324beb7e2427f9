#include "profile/cpu/notes.h"

/* Less of the time than this is not worth a note. */
static const double noted_share = 0.05;

static const char *why_not_counting(const RlCpuProgram *program, RlCpuSetup setup)
{
#ifndef __x86_64__
    return "only x86-64 code can be counted";
#endif
    if (!setup.has_module || !program->decode)
        return "this build lacks the counting module; install libzydis-dev and build again";
    if (program->why_uncounted || program->why_untimed)
        return program->why_uncounted ? program->why_uncounted : program->why_untimed;
    return "the counting module cannot enter a program that is linked statically, is 32-bit, runs without glibc, or "
           "clears LD_PRELOAD. Link it dynamically to have it counted";
}

static void note_uncounted(const RlCpuProgram *program, RlCpuSetup setup, GPtrArray *notes)
{
    const char *const reasons[RL_CPU_STATE_COUNT] = {
        [RL_CPU_NOT_STARTED] = "counting had not started yet, as in a process's first milliseconds",
        [RL_CPU_OVER_BUDGET] = "so much different code ran that counting it all would have been slow",
        [RL_CPU_AWAITING_GPU] = "the program had loaded a GPU's library; --host counts it all the same",
        [RL_CPU_CHANGING_CODE] = "that code is writable, shared or rewritten often",
        [RL_CPU_UNSUITABLE_CODE] = "that code depends on its own address",
        [RL_CPU_NOT_COUNTING] = why_not_counting(program, setup),
    };
    const double all = rl_cpu_program_seconds(program, RL_CPU_STATE_COUNT);
    for (RlCpuState state = 0; state < RL_CPU_STATE_COUNT; state++) {
        const double share = rl_cpu_program_seconds(program, state) / all;
        if (reasons[state] && share >= noted_share)
            g_ptr_array_add(notes, g_strdup_printf("flops and bytes were not counted in %.0f%% of the time: %s",
                                                   100 * share, reasons[state]));
    }
}

static void note_no_work(const RlCpuProgram *program, RlCpuSetup setup, GPtrArray *notes)
{
    if (program->uses_gpu)
        g_ptr_array_add(notes, g_strdup("the program opened a GPU, so its CPU work was left alone; --host records it"));
    else if (setup.why_not_sampled && !program->has_connected)
        g_ptr_array_add(notes,
                        g_strdup_printf("no CPU work was recorded: %s. Sampling its times from outside failed too "
                                        "(%s); that needs kernel.perf_event_paranoid at 2 or less, and in "
                                        "Docker --cap-add=PERFMON",
                                        why_not_counting(program, setup), setup.why_not_sampled));
    else if (!program->why_untimed)
        g_ptr_array_add(notes, g_strdup("the program took too little CPU time for a profile of its functions"));
}

void rl_cpu_add_notes(const RlCpuProgram *program, RlCpuSetup setup, bool has_work, GPtrArray *notes)
{
    if (program->why_untimed)
        g_ptr_array_add(notes, g_strdup_printf("a part of the run may be missing: %s", program->why_untimed));
    if (!has_work) {
        note_no_work(program, setup, notes);
        return;
    }
    if (program->uses_gpu)
        g_ptr_array_add(notes,
                        g_strdup("the profile ends where the program opened a GPU; --host records all CPU work"));
    if (setup.wants_counts)
        note_uncounted(program, setup, notes);
    if (!program->elf_reader)
        g_ptr_array_add(notes, g_strdup("this build cannot name functions; install libdw-dev and build again"));
}
