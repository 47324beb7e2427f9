#include "cli/command.h"
#include "core/names.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "os/terminal.h"
#include "os/write_signals.h"

#include <stdio.h>
#include <stdlib.h>

static const RlCommand *const commands[] = {
    &rl_command_devices, &rl_command_probe, &rl_command_analyze, &rl_command_compare, &rl_command_rank,
    &rl_command_run,     &rl_command_plot,  &rl_command_profile, &rl_command_import,
};

static void append_usage(GString *out)
{
    g_string_append(out, "Usage: roofline COMMAND [ARGUMENT...]\n\n"
                         "Measure devices, place workloads on their rooflines, and explain why one is slower.\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    g_string_append(out, "\nTry:\n  roofline compare fft length=4096 batch=4096 -d tegra-k1 -d gtx-680\n\n"
                         "`roofline COMMAND --help` shows a command's options, with examples.\n");
}

static int dispatch(const char *program, char **argv, GError **error)
{
    static const char *const help[] = {"--help", "-h", "help", NULL};
    g_autoptr(GString) out = g_string_new(NULL);
    if (!argv[0]) {
        append_usage(out);
        fputs(out->str, stderr);
        return 2;
    }
    if (rl_name_equal(argv[0], "--version")) {
        g_string_printf(out, "roofline %s\n", roofline_version());
        return !rl_print(out->str, out->len, error);
    }
    if (rl_name_find(argv[0], help) >= 0) {
        if (argv[1] && rl_name_find(argv[1], help) < 0)
            return dispatch(program, (char *[]){argv[1], (char[]){"--help"}, NULL}, error);
        append_usage(out);
        return !rl_print(out->str, out->len, error);
    }
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        names[i] = commands[i]->name;
    int index = rl_name_choose("command", argv[0], names, RL_ERROR_USAGE, error);
    if (index < 0)
        return 2;
    const RlInvocation call = {.command = commands[index], .program = program, .argv = argv};
    return call.command->ask ? rl_command_ask(&call, error) : rl_command_run_inside(call, error);
}

static bool has_returned;

/* GLib prints a command's --help and exits by itself, without looking at the result. */
static void check_output(void)
{
    if (!has_returned && (fflush(stdout) != 0 || ferror(stdout))) {
        rl_warn("cannot write the output");
        _Exit(1);
    }
}

int main(int argc, char **argv)
{
    rl_os_catch_write_signals();
    rl_os_catch_interrupts();
    rl_os_prepare_streams(stdout, stderr);
    g_auto(GStrv) words = rl_os_arguments(argv);
    g_autoptr(GError) error = NULL;
    atexit(check_output);
    g_autofree char *program = rl_os_program_path(argc > 0 ? argv[0] : "roofline");
    int status = dispatch(program, words + (argc > 0), &error);
    has_returned = true;
    if (!error)
        return status;
    /* Whoever typed `| head` needs no message; the exit status still tells. */
    if (!rl_os_pipe_was_closed() || !rl_os_is_terminal(RL_STANDARD_ERROR))
        rl_warn("%s", error->message);
    return g_error_matches(error, RL_ERROR, RL_ERROR_USAGE) ? 2 : 1;
}
