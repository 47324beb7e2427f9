/* A command of the program. Only this folder prints or exits. */
#pragma once

#include "api/roofline.h"
#include "core/error.h"

typedef struct RlCommand RlCommand;

typedef struct {
    const char *name;  /* the library's too */
    char letter;       /* or 0 */
    const char *value; /* as --help shows it, or NULL for a switch */
    const char *help;  /* or NULL to hide it */
} RlOption;

typedef struct {
    const struct RlContext *context; /* only for a command that has `run` */
    const RlCommand *command;
    const char *program; /* absolute */
    char **argv;         /* argv[0] is the command's name */
} RlInvocation;

struct RlCommand {
    const char *name;
    const char *arguments;      /* as the usage line shows them */
    const char *summary;        /* one line, lower case, no full stop */
    const char *examples;       /* whole command lines, each ending in a newline */
    const RlOption *options;    /* up to one without a name */
    const char *default_output; /* or NULL */
    RooflineAnswer *(*ask)(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);
    /* In place of those three, for `profile`; see cli/output.h. Returns the exit status; where it sets `error`, main()
     * prints that and decides. */
    int (*run)(const RlInvocation *call, GError **error);
};

/* Parses options, from a list of GOptionEntry tables that ends in NULL, and serves --help. Returns the other words.
 * Give options that take text G_OPTION_ARG_FILENAME or _FILENAME_ARRAY: those pass bytes through in any locale. */
GStrv rl_command_parse(const RlInvocation *call, const GOptionEntry *const *tables, GError **error);

/* Writes results to standard output; a full disk or a closed pipe is an error. */
bool rl_print(const char *bytes, size_t length, GError **error);

/* One line on standard error, after "roofline: ", with control characters made visible. */
void rl_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Parses the command's options, asks the library, and prints the answer. Returns as `run` does. */
int rl_command_ask(const RlInvocation *call, GError **error);

/* Gives a command's `run` a context, and calls it. */
int rl_command_run_inside(RlInvocation call, GError **error);

extern const RlCommand rl_command_devices, rl_command_probe, rl_command_analyze, rl_command_compare, rl_command_rank,
    rl_command_run, rl_command_plot, rl_command_profile, rl_command_import;
