#include "profile/opencl/replay/equalities.h"
#include "profile/opencl/replay/flops.h"
#include "profile/opencl/replay/replay.h"

#include <glib/gstdio.h>
#include <string.h>

/* A part of the range is run as one work-group at an offset, so get_global_id() is right as it is. */
static const char work_item_functions[] =
    "#define roofline_place(d) (get_global_id(d) - get_global_offset(d))\n"
    "#define get_group_id(d) (roofline_place(d) / get_enqueued_local_size(d))\n"
    "#define get_local_id(d) (roofline_place(d) % get_enqueued_local_size(d))\n"
    "#define get_num_groups(d) ((get_global_size(d) - 1) / get_enqueued_local_size(d) + 1)\n"
    "#define roofline_rest(d) (get_global_size(d) % get_enqueued_local_size(d))\n"
    "#define get_local_size(d) (roofline_rest(d) && get_group_id(d) == get_num_groups(d) - 1 ? roofline_rest(d) : "
    "get_enqueued_local_size(d))\n"
    "#define get_global_linear_id() ((roofline_place(2) * get_global_size(1) + roofline_place(1)) * "
    "get_global_size(0) + roofline_place(0))\n"
    "#define get_local_linear_id() ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + "
    "get_local_id(0))\n"
    "#define reqd_work_group_size work_group_size_hint\n"
    "#line 1\n";

static void define_sizes(GString *source, const char *function, const uint64_t sizes[3], int beyond)
{
    g_string_append_printf(source, "#define %s(d) ((size_t)(", function);
    for (int i = 0; i < 3; i++)
        g_string_append_printf(source, "(d) == %d ? %" G_GUINT64_FORMAT "UL : ", i, sizes[i]);
    g_string_append_printf(source, "%d))\n", beyond);
}

static char *make_source(const RlNdRange *range, const char *captured)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    GString *source = g_string_new(NULL);
    define_sizes(source, "get_global_offset", range->offset, 0);
    define_sizes(source, "get_global_size", range->global, 1);
    define_sizes(source, "get_enqueued_local_size", range->local, 1);
    g_string_append(source, work_item_functions);
    g_string_append(source, captured + (g_str_has_prefix(captured, byte_order_mark) ? strlen(byte_order_mark) : 0));
    return g_string_free(source, false);
}

/* Only macros and include paths carry over, since Oclgrind refuses vendors' options. */
static char *make_options(const char *captured, RlBuild build)
{
    static const char *const by_build[RL_BUILD_COUNT] = {"-w", "-w -cl-opt-disable", "-w -cl-std=CL2.0"};
    GString *options = g_string_new(by_build[build]);
    g_autoptr(GRegex) kept = g_regex_new("(?<!\\S)(-[DUI])\\s*((?:\"[^\"]*\"|\\\\ |\\S)++)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(kept, captured, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *option = g_match_info_expand_references(match, " \\1\\2", NULL);
        g_string_append(options, option);
    }
    if (strstr(captured, "-cl-fast-relaxed-math"))
        g_string_append(options, " -D__FAST_RELAXED_MATH__");
    /* Oclgrind ignores that option. Without fp64 the constants are floats too, and a kernel that needs it fails. */
    if (strstr(captured, "-cl-single-precision-constant") && build == RL_BUILD_PLAIN) {
        g_string_append(options, " -cl-ext=-cl_khr_fp64");
        g_setenv("OCLGRIND_DISABLE_PCH", "1", true); /* whose extensions would win */
    }
    return g_string_free(options, false);
}

static cl_program new_program(const RlReplay *replay, const char *source)
{
    return clCreateProgramWithSource(replay->context, 1, &source, NULL, NULL);
}

/* The compiler's first error, without its place. */
static bool fail_to_compile(const RlReplay *replay, cl_program program, GError **error)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, replay->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, replay->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    const char *first = strstr(log, "error: "), *cause = first ? first + strlen("error: ") : "no message";
    return rl_fail(error, RL_ERROR_UNSUPPORTED, "Oclgrind cannot compile it (%.*s)", (int)strcspn(cause, "\n"), cause);
}

static bool compile(const RlReplay *replay, const RlCapturedUnit *unit, RlBuild build, cl_program *program,
                    GError **error)
{
    const RlCapturedHeader *captured = (const RlCapturedHeader *)(replay->store + unit->headers);
    cl_program headers[RL_CAPTURE_MAX_PARTS];
    const char *names[RL_CAPTURE_MAX_PARTS];
    const cl_uint count = unit->header_count;
    for (cl_uint i = 0; i < count; i++) {
        names[i] = replay->store + captured[i].name;
        headers[i] = new_program(replay, captured[i].source ? replay->store + captured[i].source : "\n");
    }
    g_autofree char *source = make_source(&replay->range, replay->store + unit->source);
    g_autofree char *options = make_options(replay->store + unit->options, build);
    /* Drivers find includes in the working directory. If that has gone, they may not be needed. */
    g_autofree char *with_folder = g_strconcat(options, g_chdir(replay->store + unit->folder) ? "" : " -I.", NULL);
    *program = new_program(replay, source);
    return clCompileProgram(*program, 0, NULL, with_folder, count, count ? headers : NULL, count ? names : NULL, NULL,
                            NULL) == CL_SUCCESS ||
           fail_to_compile(replay, *program, error);
}

bool rl_replay_build(RlReplay *replay, RlBuild build, GError **error)
{
    const RlCapturedProgram *captured = (const RlCapturedProgram *)(replay->store + replay->capture->program);
    cl_program units[RL_CAPTURE_MAX_PARTS];
    for (uint64_t i = 0; i < captured->unit_count; i++)
        if (!compile(replay, &captured->units[i], build, &units[i], error))
            return false;
    cl_program program = clLinkProgram(replay->context, 0, NULL, "", captured->unit_count, units, NULL, NULL, NULL);
    replay->kernel = program ? clCreateKernel(program, replay->store + replay->capture->name, NULL) : NULL;
    rl_instructions_forget();
    rl_equalities_forget();
    return replay->kernel || rl_fail(error, RL_ERROR_UNSUPPORTED, "it uses a function or a type that Oclgrind lacks");
}
