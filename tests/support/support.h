/* What the test programs share. */
#pragma once

#include "core/context.h"
#include "core/error.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

/* g_test_init(), with the XDG folders and the working directory in a scratch folder that is removed at exit. */
void test_init(int *argc, char ***argv);

/* Lives until exit. Call it after test_init(). */
const RlContext *test_context(void);

/* Writes a file in the scratch folder. */
void test_write(const char *name, const char *text);

/* A path in the source tree, such as "tests/import/h100.txt". It lives until exit. */
const char *test_source(const char *relative);

/* Skips the test, and returns true, unless all these programs are installed. Spaces separate their names. */
bool test_skip_without(const char *programs);

/* Skips the test, and returns true, in a build with AddressSanitizer, which cannot start under `ulimit -v`. */
bool test_skip_without_memory_caps(void);

typedef struct {
    char *out, *err;
    int status; /* 128 + N after signal N */
} TestRun;

void test_run_clear(TestRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestRun, test_run_clear)

/* Runs a shell command in which `roofline` is the program under test. */
TestRun test_run(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The standard output of such a command, which must succeed: as text to free, and as JSON for `json_auto_t`. */
char *test_output(const char *format, ...) G_GNUC_PRINTF(1, 2);
json_t *test_json(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The output of the test at `path` in this program, run where the loader knows no folder but the system's own. */
char *test_output_without_library_paths(const char *path);

/* Runs the test at `path` in this program on Oclgrind, which reports races and stray accesses on standard error.
 * Skips the test, and returns false, where Oclgrind is missing. */
bool test_run_under_oclgrind(const char *options, const char *path, TestRun *run);

/* The value at a path such as "results/0/seconds", which must exist. */
json_t *test_at(json_t *root, const char *path);
double test_number(json_t *root, const char *path);
const char *test_text(json_t *root, const char *path);

#define assert_contains(text, part) test_assert_contains(text, part, G_STRLOC)
void test_assert_contains(const char *text, const char *part, const char *place);

#define assert_between(value, low, high) test_assert_between(value, low, high, G_STRLOC ": " #value)
void test_assert_between(double value, double low, double high, const char *place);

/* Within a relative `tolerance` of `expected`. */
#define assert_near(value, expected, tolerance) test_assert_near(value, expected, tolerance, G_STRLOC ": " #value)
void test_assert_near(double value, double expected, double tolerance, const char *place);
