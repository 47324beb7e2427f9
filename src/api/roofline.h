/* libroofline predicts, measures and explains the speed of workloads on CPUs and GPUs.
 *
 * Make a context. Put into a query what you would type after a command. Ask it with that command's function, and read
 * the answer by field, or as a report in any format. The manual's library.md has examples.
 *
 * Ownership: what a function makes is the caller's, to free with the function named beside it, which also takes NULL.
 * Strings are UTF-8 or file names; those passed in are copied. No pointer may be NULL unless that is stated.
 *
 * Threads: any number may share a context, an answer, or a query that none of them is changing. Calls that measure a
 * device take turns within a process.
 *
 * The library prints only where the option `output` names standard output, and it never exits, though it aborts if
 * memory runs out. It ignores the locale, and leaves signal handlers and the environment as it found them. */
#ifndef ROOFLINE_H
#define ROOFLINE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.1.0". It is not to be freed. */
const char *roofline_version(void);

/* Errors. A function that can fail takes `RooflineError **error`, which may be NULL. It sets `*error` if it fails, and
 * otherwise leaves that alone. */

typedef struct RooflineError RooflineError;

typedef enum {
    ROOFLINE_ERROR_USAGE,       /* the query is wrong, as a command line can be */
    ROOFLINE_ERROR_INPUT,       /* a file, a name or a value is wrong, or past a limit */
    ROOFLINE_ERROR_UNSUPPORTED, /* the device or the machine cannot do it */
    ROOFLINE_ERROR_FAILED,      /* a driver, a library or the system failed */
    ROOFLINE_ERROR_STOPPED,     /* by roofline_query_stop_when(), or by a writer */
} RooflineErrorCode;

RooflineErrorCode roofline_error_code(const RooflineError *error);

/* What the command would print. It belongs to the error. */
const char *roofline_error_message(const RooflineError *error);

void roofline_error_free(RooflineError *error);

/* A context finds the catalogue beside the library, and keeps the devices and step kinds that it has read from there
 * and from the user's data folder. All other files are read anew by each call. Free it after its answers. */

typedef struct RooflineContext RooflineContext;

RooflineContext *roofline_context_new(void);
void roofline_context_free(RooflineContext *context);

/* A query holds a command's words and options. It may be asked many times, and freed before its answers. Mistakes in it
 * are reported when it is asked. */

typedef struct RooflineQuery RooflineQuery;

RooflineQuery *roofline_query_new(void);
void roofline_query_free(RooflineQuery *query);

/* Adds a word that is no option. For a workload it is a file, a name, "fft length=4096", a KEY=VALUE for the workload
 * before it, or YAML or JSON text, which is known by its line breaks or by the braces round it. */
void roofline_query_add(RooflineQuery *query, const char *word);

/* An option by its long name, with its value: ("device", "h100"). A device may be YAML or JSON text too. "device",
 * "vary" and "measured" add up; of any other the last counts. Every command also takes "format", and "columns", the
 * width at which text wraps. */
void roofline_query_set(RooflineQuery *query, const char *option, const char *value);

/* An option without a value: "details". Every command also takes "color", for a terminal's escape codes, and "brief",
 * which lets a long list shrink to a count. */
void roofline_query_enable(RooflineQuery *query, const char *option);

/* Each of the next four sets a function, which is called on the thread that asks the query or writes its answer. `data`
 * must last as long as the answers. The function must not use the query or the answer. */

typedef void RooflineMessageFunction(void *data, const char *message);

/* For what may make the answer wrong or incomplete. Without a function, warnings are dropped. */
void roofline_query_on_warning(RooflineQuery *query, RooflineMessageFunction *function, void *data);

/* For what merely happened, such as where a file was saved. */
void roofline_query_on_note(RooflineQuery *query, RooflineMessageFunction *function, void *data);

/* As in ("probing cpu", "DRAM", 4, 18). `step` is NULL when the work on `subject` pauses or ends. */
typedef void RooflineProgressFunction(void *data, const char *subject, const char *step, int done, int total);
void roofline_query_on_progress(RooflineQuery *query, RooflineProgressFunction *function, void *data);

/* A long call asks it at most 20 times a second, and fails with ROOFLINE_ERROR_STOPPED soon after it returns true. */
typedef bool RooflineStopFunction(void *data);
void roofline_query_stop_when(RooflineQuery *query, RooflineStopFunction *function, void *data);

/* The commands. Each returns an answer, for roofline_answer_free(), or NULL if it failed. */

typedef struct RooflineAnswer RooflineAnswer;

RooflineAnswer *roofline_analyze(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);
RooflineAnswer *roofline_compare(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);
RooflineAnswer *roofline_rank(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);
RooflineAnswer *roofline_devices(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);
RooflineAnswer *roofline_probe(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);
RooflineAnswer *roofline_run(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);

/* Without "output", the chart is drawn when the answer is written, which may then be in the format "svg". */
RooflineAnswer *roofline_plot(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);

/* Without "output", the answer's text is the YAML. */
RooflineAnswer *roofline_import(const RooflineContext *context, const RooflineQuery *query, RooflineError **error);

void roofline_answer_free(RooflineAnswer *answer);

/* False if a part of the work failed, such as one of the workloads of a run. A warning has then said why. */
bool roofline_answer_is_complete(RooflineAnswer *answer);

/* The report in a format such as "text", "json" or "html". With NULL for a format, it is what the command would print.
 * Returns text for roofline_text_free(), or NULL if it failed. */
char *roofline_answer_text(RooflineAnswer *answer, const char *format, RooflineError **error);
void roofline_text_free(char *text);

/* The same in pieces, so that a long report is never held whole. The writer returns false to stop. */
typedef bool RooflineWriteFunction(void *data, const char *bytes, size_t length);
bool roofline_answer_write(RooflineAnswer *answer, const char *format, RooflineWriteFunction *function, void *data,
                           RooflineError **error);

/* For a large answer of roofline_analyze() or roofline_compare(): the number of its "results", which is 0 for other
 * commands; and up to `count` of them as a JSON array, for roofline_text_free(). */
size_t roofline_answer_cases(const RooflineAnswer *answer);
char *roofline_answer_results(RooflineAnswer *answer, size_t first, size_t count, RooflineError **error);

/* The fields of the answer's JSON, by a path such as "results/0/seconds". */

/* In base SI units; 1 or 0 for true or false. NaN where there is no such number. */
double roofline_answer_number(RooflineAnswer *answer, const char *path);

/* It belongs to the answer. NULL where there is no such text. */
const char *roofline_answer_string(RooflineAnswer *answer, const char *path);

/* The items of a list. 0 where there is none. */
size_t roofline_answer_count(RooflineAnswer *answer, const char *path);

#ifdef __cplusplus
}
#endif

#endif
