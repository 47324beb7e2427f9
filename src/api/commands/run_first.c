#include "api/commands/run_first.h"

#include "core/output.h"
#include "core/yaml_write.h"
#include "execute/run.h"
#include "os/scratch.h"
#include "workload/override.h"
#include "workload/workloads.h"

#include <string.h>

static bool ask_child(const char *program, const char *id, const char *path, const char *chosen, double *seconds,
                      GError **error)
{
    static const char option[] = "--" RL_RUN_FIRST_OPTION;
    const char *words[] = {program, "run", option, id, path, chosen, NULL};
    g_autofree char *answer = NULL;
    if (!g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &answer, NULL, NULL, error))
        return false;
    char *end;
    *seconds = g_ascii_strtod(answer, &end);
    return (*answer && !*end) ||
           rl_fail(error, RL_ERROR_FAILED, "%s",
                   *answer ? answer : "the process that times the first pass ended without a result");
}

/* The document holds every plan, so the child is told which steps run: a 1 or a 0 for each. NULL without plans. */
static char *write_choice(const RlWorkload *workload)
{
    char *chosen = workload->has_plans ? g_strnfill(workload->step_count, '0') : NULL;
    for (size_t i = 0; chosen && i < workload->step_count; i++)
        if (workload->steps[i].count > 0)
            chosen[i] = '1';
    return chosen;
}

static bool apply_choice(RlStep *steps, size_t count, const char *chosen, GError **error)
{
    if (strlen(chosen) != count)
        return rl_fail(error, RL_ERROR_USAGE, "expected a 0 or a 1 for each of %zu steps", count);
    for (size_t i = 0; i < count; i++)
        if (chosen[i] == '0')
            steps[i].count = 0;
    return true;
}

bool rl_run_first(const RlContext *context, const RlWorkload *workload, const char *id, double *seconds, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(RlYaml) memory = rl_yaml_new();
    const RlNode document = rl_document_moved(context, memory, workload->document, NULL);
    rl_yaml_append_node(text, &document);
    g_autoptr(RlScratch) scratch = rl_os_scratch_new(error);
    if (!scratch)
        return false;
    g_autofree char *path = g_build_filename(rl_os_scratch_path(scratch), "workload.yaml", NULL);
    g_autofree char *chosen = write_choice(workload);
    return rl_output_write(NULL, path, text, error) &&
           ask_child(context->paths.program, id, path, chosen, seconds, error);
}

static bool measure(const RlContext *context, const char *id, const char *path, const char *chosen, double *seconds,
                    GError **error)
{
    g_autoptr(RlWorkloads) workloads = rl_workloads_new(context);
    if (!rl_workloads_add_words(workloads, (const char *const[]){path, NULL}, error))
        return false;
    RlWorkload workload = *rl_workloads_get(workloads, 0);
    g_autofree RlStep *steps = g_memdup2(workload.steps, workload.step_count * sizeof *steps);
    workload.steps = steps;
    if (chosen && !apply_choice(steps, workload.step_count, chosen, error))
        return false;
    g_autoptr(RlBackend) backend = rl_backend_open(context, id, error);
    if (!backend)
        return false;
    g_autoptr(RlRunner) runner = rl_runner_new(backend);
    g_auto(RlRun) run = {0};
    bool ran = rl_runner_run(runner, &workload, false, &run, error);
    *seconds = run.seconds;
    return ran;
}

GString *rl_run_first_serve(const RlContext *context, const char *const *words, GError **error)
{
    if (!words[0] || !words[1]) {
        rl_fail(error, RL_ERROR_USAGE, "--" RL_RUN_FIRST_OPTION " takes a device and a file");
        return NULL;
    }
    g_autoptr(GError) failure = NULL;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    double seconds;
    return g_string_new(measure(context, words[0], words[1], words[2], &seconds, &failure)
                            ? g_ascii_dtostr(number, sizeof number, seconds)
                            : failure->message);
}
