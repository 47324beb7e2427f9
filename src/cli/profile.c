#include "api/devices.h"
#include "cli/output.h"
#include "core/formula.h"
#include "core/inputs.h"
#include "core/output.h"
#include "core/ranks.h"
#include "models/explain/breakdown.h"
#include "os/child.h"
#include "os/same_file.h"
#include "plots/gnuplot/chart_files.h"
#include "profile/profiler.h"
#include "report/kernels.h"
#include "workload/workloads.h"

#include <errno.h>
#include <glib/gstdio.h>

enum {
    STRAGGLER_SECONDS = 3, /* given to the program's children after its own end */
    LOADING_SECONDS = 3,   /* given to a program to load a GPU's library, before its work on the host is saved */
    AWAITING_SECONDS =
        60, /* given to a program that has loaded a GPU's library, and computes without it, to start using it */
};

typedef struct {
    const RlContext *context;
    char *output, *events, *skip, *range, *after;
    gboolean trace_only, exact, no_replay, with_host, quiet;
    char **program;
    char *path; /* NULL until a default name is taken */
    RlSelection *selection;
    RlProfiler *profiler;
    FILE *event_file;
    GString *yaml;
} Profile;

static void clear_profile(Profile *profile)
{
    char *const texts[] = {profile->output, profile->events, profile->skip,
                           profile->range,  profile->after,  profile->path};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&profile->selection, rl_selection_free);
    g_string_free(profile->yaml, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, clear_profile)

/* Our options end at the program's name, with or without "--", so that none of its own is taken. */
static bool parse(Profile *profile, const RlInvocation *call, GError **error)
{
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &profile->output,
         "the workload to write; {rank}, {host} and {pid} are filled in (default: a new profile.yaml)", "FILE"},
        {"events", 0, 0, G_OPTION_ARG_FILENAME, &profile->events, "also save every single event, as text", "FILE"},
        {"exact", 0, 0, G_OPTION_ARG_NONE, &profile->exact,
         "count chosen CUDA launches exactly, by replaying them (default: sample the counters)", NULL},
        {"skip", 0, 0, G_OPTION_ARG_FILENAME, &profile->skip,
         "--exact, but never count kernels whose mangled name matches", "PATTERN"},
        {"trace-only", 0, 0, G_OPTION_ARG_NONE, &profile->trace_only, "record times and copies, without counters",
         NULL},
        {"no-replay", 0, 0, G_OPTION_ARG_NONE, &profile->no_replay,
         "--exact, with the counters spread over successive launches", NULL},
        {"host", 0, 0, G_OPTION_ARG_NONE, &profile->with_host, "also record the CPU work of a program that uses a GPU",
         NULL},
        {"range", 0, 0, G_OPTION_ARG_FILENAME, &profile->range, "keep only the GPU work launched in this NVTX range",
         "NAME"},
        {"after", 0, 0, G_OPTION_ARG_FILENAME, &profile->after,
         "leave out this much from the GPU's first operation on; 0 keeps the whole run (default: the warm-up)", "TIME"},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &profile->quiet, "print no report", NULL},
        {0},
    };
    static const char *const with_value[] = {"-o", "-qo", "--output", "--events", "--skip", "--range", "--after", NULL};
    char **argv = call->argv;
    size_t count = 1;
    while (argv[count] && argv[count][0] == '-' && strcmp(argv[count], "--") != 0)
        count += g_strv_contains(with_value, argv[count]) && argv[count + 1] ? 2 : 1;
    profile->program = argv + count + (g_strcmp0(argv[count], "--") == 0);
    g_autofree char **own = g_memdup2(argv, (count + 1) * sizeof *argv);
    own[count] = NULL;
    const RlInvocation ours = {call->context, call->command, call->program, own};
    g_auto(GStrv) words = rl_command_parse(&ours, (const GOptionEntry *const[]){options, NULL}, error);
    if (words && (words[0] || !profile->program[0]))
        return rl_fail(error, RL_ERROR_USAGE, "name the program to run, as in: roofline profile -- ./app ARGUMENT...");
    if (words && (g_strcmp0(profile->output, "-") == 0 || g_strcmp0(profile->events, "-") == 0))
        return rl_fail(error, RL_ERROR_USAGE, "-o and --events need a file's name: standard output is the program's");
    if (words && profile->exact && profile->trace_only)
        return rl_fail(error, RL_ERROR_USAGE, "--exact reads counters and --trace-only reads none: choose one");
    return words;
}

/* A part that the user chooses is kept whole, warm-up or not. */
static bool choose_part(Profile *profile, GError **error)
{
    double after = profile->range ? 0 : RL_AFTER_WARM_UP;
    const bool is_bare = profile->after && strspn(profile->after, G_CSET_DIGITS ".") == strlen(profile->after);
    if (profile->after &&
        (!rl_formula_value(profile->after, is_bare ? RL_NUMBER : RL_SECONDS, &after, NULL) || after < 0))
        return rl_fail(error, RL_ERROR_USAGE, "--after needs a time, such as 2.5s or 300ms, not '%s'", profile->after);
    if (profile->range && !*profile->range)
        return rl_fail(error, RL_ERROR_USAGE, "--range needs the name of an NVTX range");
    profile->selection = rl_selection_new(profile->range, after);
    return true;
}

static char *find_new_name(void)
{
    for (int number = 1;; number++) {
        g_autofree char *pattern = number > 1 ? g_strdup_printf("profile-%d.yaml", number) : g_strdup("profile.yaml");
        g_autofree char *path = rl_rank_path(pattern);
        if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return g_steal_pointer(&path);
    }
}

/* The program, its standard input, and whatever its arguments name, alone or after "=". */
static void add_programs_inputs(const Profile *profile)
{
    g_autofree char *program = g_find_program_in_path(profile->program[0]);
    if (program)
        rl_inputs_add(profile->context, program);
    rl_inputs_add(profile->context, "-");
    for (char **word = profile->program + 1; *word; word++) {
        const char *equals = strchr(*word, '=');
        const char *path = equals && !g_file_test(*word, G_FILE_TEST_EXISTS) ? equals + 1 : *word;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            rl_inputs_add(profile->context, path);
    }
}

static bool is_same_output(const char *a, const char *b)
{
    g_autofree char *first = g_canonicalize_filename(a, NULL), *second = g_canonicalize_filename(b, NULL);
    return !rl_output_is_stream(a) && (g_str_equal(first, second) || rl_os_is_same_file(a, b));
}

/* Fails before the program runs, not after. */
static bool prepare_files(Profile *profile, GError **error)
{
    add_programs_inputs(profile);
    profile->path = profile->output ? rl_rank_path(profile->output) : NULL;
    g_autofree char *path = profile->path ? g_strdup(profile->path) : find_new_name();
    if (!rl_chart_files_check_output(profile->context, path, error))
        return false;
    g_autofree char *events = profile->events ? rl_rank_path(profile->events) : NULL;
    if (events && profile->path && is_same_output(events, path))
        return rl_fail(error, RL_ERROR_USAGE, "-o and --events name the same file, %s", path);
    if (events && !rl_chart_files_check_output(profile->context, events, error))
        return false;
    profile->event_file = events ? rl_output_open(profile->context, events, error) : NULL;
    return !events || profile->event_file;
}

/* Creates the file, so that a run beside this one takes the next name. */
static char *take_new_name(void)
{
    for (;;) {
        g_autofree char *path = find_new_name();
        FILE *file = fopen(path, "wx");
        if (file)
            fclose(file);
        if (file || errno != EEXIST)
            return g_steal_pointer(&path);
    }
}

/* Of the command line only the program's name is kept: arguments may hold secrets. */
static bool save(Profile *profile, const char *description, GError **error)
{
    g_autofree char *program = g_filename_display_basename(profile->program[0]);
    g_autofree char *ranked = g_strdup_printf("%s, rank %d on %s", program, rl_rank(), g_get_host_name());
    g_string_truncate(profile->yaml, 0);
    if (!rl_profiler_append_workloads(profile->profiler, rl_rank() >= 0 ? ranked : program, description, profile->yaml,
                                      error))
        return false;
    if (profile->yaml->len == 0)
        return true;
    if (!profile->path)
        profile->path = take_new_name();
    return rl_output_write(profile->context, profile->path, profile->yaml, error);
}

/* So that a file is left even if we are killed outright. Returns when the next is due. */
static gint64 save_so_far(Profile *profile)
{
    const gint64 start = g_get_monotonic_time();
    const bool is_file = !profile->path || !rl_output_is_stream(profile->path);
    if (is_file && rl_profiler_has_work(profile->profiler))
        save(profile, "Saved while the program was still running.", NULL);
    const gint64 end = g_get_monotonic_time();
    return end + MAX(G_USEC_PER_SEC, 100 * (end - start));
}

static RlChildEnd follow(Profile *profile, RlChild *child)
{
    RlListener *listener = rl_profiler_listener(profile->profiler);
    RlChildEnd end;
    gint64 save_due = g_get_monotonic_time() + (gint64)LOADING_SECONDS * G_USEC_PER_SEC;
    uint64_t saved_events = 0;
    RlProfileStage stage = RL_STAGE_HOST;
    while (rl_os_child_is_running(child, &end)) {
        rl_listener_serve(listener, rl_os_child_descriptor(child), 250);
        g_autofree char *warning = rl_profiler_poll(profile->profiler);
        if (warning)
            rl_warn("%s", warning);
        /* Naming the host's functions in such libraries is slow, takes 170 MB for PyTorch's, and is in vain once a
         * GPU's work replaces them. */
        const RlProfileStage now = stage == RL_STAGE_DEVICE ? stage : rl_profiler_stage(profile->profiler);
        if (now != stage)
            save_due = now == RL_STAGE_DEVICE ? 0 : g_get_monotonic_time() + (gint64)AWAITING_SECONDS * G_USEC_PER_SEC;
        stage = now;
        if (stage != RL_STAGE_AWAITING_DEVICE && rl_listener_lines_read(listener) != saved_events &&
            g_get_monotonic_time() >= save_due) {
            saved_events = rl_listener_lines_read(listener);
            save_due = save_so_far(profile);
        }
    }
    const gint64 deadline = g_get_monotonic_time() + (gint64)STRAGGLER_SECONDS * G_USEC_PER_SEC;
    while ((rl_listener_serve(listener, -1, rl_listener_connected(listener) ? 100 : 0) ||
            rl_listener_connected(listener)) &&
           g_get_monotonic_time() < deadline)
        continue;
    rl_profiler_finish(profile->profiler);
    return end;
}

/* From the text that was saved, so it is what `analyze` will show. */
static bool print_report(const Profile *profile, GError **error)
{
    RlStyle style;
    g_autoptr(RlWorkloads) workloads = rl_workloads_new(profile->context);
    if (!rl_style_choose(NULL, RL_STANDARD_ERROR, &style, error) ||
        !rl_workloads_add_text(workloads, profile->yaml->str, profile->yaml->len, profile->path, NULL, error))
        return false;
    g_autoptr(RlReport) report = rl_report_new();
    for (size_t i = 0; i < rl_workloads_count(workloads); i++) {
        const RlWorkload *workload = rl_workloads_get(workloads, i);
        const RlDevice *device = workload->profiled_on;
        if (!device)
            continue;
        const RlCase subject = {.workload = workload,
                                .device = device,
                                .device_label = device->id,
                                .device_name = device->name,
                                .label = device->name};
        g_auto(RlResult) result = {0};
        if (!rl_result_init(&result, &subject, error))
            return false;
        if (!rl_result_has_timeline(&result))
            rl_report_say(report, RL_TONE_STRONG, "%s kept %s busy for %s.", workload->name, device->name,
                          rl_format(result.prediction.seconds, RL_SECONDS).text);
        rl_report_kernels(report, &result, false);
    }
    g_autoptr(GString) text = g_string_new("\n");
    rl_report_render(report, style, text);
    fprintf(stderr, "%s\n", text->str);
    return true;
}

/* Falls back on a temporary file, so that a missing folder or a full disk does not cost the whole run. */
static void save_elsewhere(const Profile *profile)
{
    g_autofree char *path = NULL;
    const int file = g_file_open_tmp("roofline-profile-XXXXXX.yaml", &path, NULL);
    if (file >= 0 && g_close(file, NULL) && rl_output_write(NULL, path, profile->yaml, NULL))
        rl_warn("saved the profile as %s instead", path);
}

/* False if something could not be written, or the part that was asked for is empty. */
static bool conclude(Profile *profile, RlChildEnd end)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *ending = end.signal ? g_strdup_printf("The program was ended by signal %d.", end.signal) : NULL;
    const bool has_failed = rl_profiler_has_work(profile->profiler) && !save(profile, ending, &error);
    const bool is_saved = !has_failed && profile->yaml->len > 0;
    if (is_saved && !profile->quiet && rl_rank() <= 0)
        print_report(profile, &error);
    if (error)
        rl_warn("%s", error->message);
    g_autoptr(GPtrArray) notes = rl_profiler_notes(profile->profiler);
    for (guint i = 0; i < notes->len; i++)
        rl_warn("%s", (const char *)notes->pdata[i]);
    if (is_saved)
        rl_warn("saved %s; `roofline analyze`, `compare` and `plot` read it", profile->path);
    else if (has_failed)
        save_elsewhere(profile);
    g_clear_error(&error);
    const bool has_part = rl_selection_check(profile->selection, &error);
    if (!has_part)
        rl_warn("%s", error->message);
    const bool events_failed = profile->event_file && (ferror(profile->event_file) | fclose(profile->event_file));
    if (events_failed)
        rl_warn("cannot write all of %s", profile->events);
    return !has_failed && has_part && !events_failed;
}

static int run_profile(const RlInvocation *call, GError **error)
{
    g_auto(Profile) profile = {.context = call->context, .yaml = g_string_new(NULL)};
    if (!parse(&profile, call, error) || !choose_part(&profile, error) || !prepare_files(&profile, error))
        return 1;
    const RlProfileOptions options = {
        .context = call->context,
        .probe_again = rl_devices_probe_again,
        .program = profile.program,
        .trace_only = profile.trace_only,
        .exact = profile.exact,
        .no_replay = profile.no_replay,
        .with_host = profile.with_host,
        .skip = profile.skip,
        .selection = profile.selection,
    };
    g_autoptr(RlProfiler) profiler = profile.profiler = rl_profiler_new(&options, profile.event_file, error);
    if (!profiler)
        return 1;
    g_auto(GStrv) environment = rl_profiler_environment(profiler);
    g_autoptr(GError) failure = NULL;
    g_autoptr(RlChild) child = rl_os_child_start(profile.program, environment, &failure);
    if (!child) {
        const bool is_missing = g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
        const char *reason = strrchr(failure->message, '(');
        rl_warn("cannot run %s %s", profile.program[0], reason ? reason : failure->message);
        return is_missing ? 127 : 126;
    }
    const RlChildEnd end = follow(&profile, child);
    const bool is_written = conclude(&profile, end);
    /* A shell stops a loop when its command dies of a signal, but not for an exit status. */
    if (end.signal)
        rl_os_raise_fatal_signal(end.signal);
    return end.status == 0 && !is_written ? 1 : end.status;
}

const RlCommand rl_command_profile = {
    .name = "profile",
    .arguments = "[--] PROGRAM [ARGUMENT...]",
    .summary = "record a CUDA, OpenCL or CPU program, as a workload",
    .examples = "  roofline profile -o app.yaml -- ./app --size 4096\n"
                "  roofline analyze app.yaml -d h200\n"
                "  mpirun -n 8 roofline profile -o 'run-{rank}.yaml' -- python train.py\n",
    .run = run_profile,
};
