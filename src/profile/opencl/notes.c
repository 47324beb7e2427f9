#include "profile/opencl/notes.h"

enum {
    MOST_REASONS = 5,
    MOST_NAMES = 3,
    NOTABLE_BYTES = 1 << 20,
};

static const char *why_unknown(const RlOpenclKernel *kernel)
{
    if (kernel->why_unknown)
        return kernel->why_unknown;
    return kernel->has_source ? "no launch was captured" : "its program came from a binary or from IL, not from source";
}

static int longest_first(const void *left, const void *right)
{
    const RlOpenclKernel *a = left, *b = right;
    return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static bool is_unknown(const RlOpenclKernel *kernel)
{
    return !kernel->is_counted && kernel->seconds > 0;
}

/* Names the kernels from `first` on that have its reason. */
static char *explain_unknown(const GList *first)
{
    const char *reason = why_unknown(first->data);
    GString *note = g_string_new("the flops and bytes of ");
    int count = 0;
    for (const GList *link = first; link; link = link->next) {
        const RlOpenclKernel *kernel = link->data;
        if (is_unknown(kernel) && g_str_equal(why_unknown(kernel), reason) && ++count <= MOST_NAMES)
            g_string_append_printf(note, "%s%.60s", count > 1 ? ", " : "", kernel->name);
    }
    if (count > MOST_NAMES)
        g_string_append_printf(note, " and %d more", count - MOST_NAMES);
    g_string_append_printf(note, " are unknown: %s", reason);
    return g_string_free(note, false);
}

static void explain_unknown_kernels(const RlOpenclProgram *program, GPtrArray *notes)
{
    g_autoptr(GList) kernels = g_list_sort(g_hash_table_get_values(program->kernels), longest_first);
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (const GList *link = kernels; link && g_hash_table_size(told) < MOST_REASONS; link = link->next)
        if (is_unknown(link->data) && g_hash_table_add(told, (char *)why_unknown(link->data)))
            g_ptr_array_add(notes, explain_unknown(link));
}

void rl_opencl_add_notes(const RlOpenclProgram *program, bool is_counting, GPtrArray *notes)
{
    if (is_counting)
        explain_unknown_kernels(program, notes);
    if (program->initialised >= NOTABLE_BYTES)
        g_ptr_array_add(notes,
                        g_strdup_printf("the %s given to new buffers with CL_MEM_COPY_HOST_PTR are not among the "
                                        "copies, since OpenCL does not time them",
                                        rl_format(program->initialised, RL_BYTES).text));
    if (program->unfinished > 0)
        g_ptr_array_add(notes, g_strdup("an OpenCL process was killed, left through _exit() or is still running; its "
                                        "last commands may be missing"));
    if (program->lost > 0)
        g_ptr_array_add(notes,
                        g_strdup_printf("OpenCL commands left out, since they failed, had not finished at exit or "
                                        "had no times: %" G_GUINT64_FORMAT,
                                        program->lost));
}
