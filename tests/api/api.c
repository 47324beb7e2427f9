/* roofline.h, as a program uses it. */
#include "report/formats/formats.h"
#include "tests/api/client.h"

enum {
    THREADS = 8
};

#define FFT "fft length=4096 batch=4096 "

static const struct {
    const char *name;
    Command *command;
    const char *line;
} questions[] = {
    {"analyze", roofline_analyze, FFT "--device=h100 --measured=1ms"},
    {"analyze", roofline_analyze, "triad elements=1e6 resnet-18 llama-3-8b bits=4 --device='RTX 4090'"},
    {"compare", roofline_compare, "streamed-matmul --device=gtx480 --device=m2050,ecc=off --vary=streams=1..4"},
    {"rank", roofline_rank, FFT "--device=orin-nano --device=agx-xavier --need=30/s"},
    {"devices", roofline_devices, "agx-orin-64gb,mode=30w"},
};

static void test_every_format_is_the_commands(void)
{
    static const char *const formats[] = {"json", "text", "csv", "latex"};
    g_autoptr(RooflineContext) context = roofline_context_new();
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
        g_autoptr(RooflineAnswer) answer = ask(context, questions[i].command, questions[i].line);
        for (size_t format = 0; format < G_N_ELEMENTS(formats); format++) {
            g_autofree char *text = roofline_answer_text(answer, formats[format], NULL);
            g_autofree char *printed =
                test_output("COLUMNS= roofline %s %s -f %s", questions[i].name, questions[i].line, formats[format]);
            g_assert_cmpstr(text, ==, printed);
        }
    }
}

static void test_fields(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer = ask(context, roofline_analyze, FFT "--device=h100 --device=t4");
    g_assert_cmpuint(roofline_answer_count(answer, "results"), ==, 2);
    g_assert_cmpstr(roofline_answer_string(answer, "results/1/device"), ==, "t4");
    g_assert_cmpfloat(roofline_answer_number(answer, "results/0/bytes"), ==, 16.0 * 4096 * 4096);
    g_assert_cmpfloat(roofline_answer_number(answer, "results/0/fits"), ==, 1);
    static const char *const absent[] = {"results/2/seconds", "results/0/measured", "results/-1", "results/x/y", "/"};
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++) {
        g_assert_true(isnan(roofline_answer_number(answer, absent[i])));
        g_assert_null(roofline_answer_string(answer, absent[i]));
        g_assert_cmpuint(roofline_answer_count(answer, absent[i]), ==, 0);
    }
}

static void test_text_in_place_of_files(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer =
        ask(context, roofline_analyze,
            "'fft  length=4096' batch=4096 '{steps: [fft: {length: 4096}]}' batch=4096 "
            "'steps:\n- fft: {length: 4096, batch: 4096}' --device=a100 --device='{extends: a100}' "
            "--device='{extends: t4}'");
    g_assert_cmpuint(roofline_answer_count(answer, "results"), ==, 9);
    static const char *const same[] = {"results/1/seconds", "results/3/seconds", "results/7/seconds"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        g_assert_cmpfloat(roofline_answer_number(answer, same[i]), ==,
                          roofline_answer_number(answer, "results/0/seconds"));
    g_autoptr(RooflineAnswer) ranking =
        ask(context, roofline_rank, FFT "--device='{name: a, extends: t4}' --device='{name: a, extends: h100}'");
    g_assert_cmpuint(roofline_answer_count(ranking, "ranking"), ==, 2);
    g_assert_cmpstr(roofline_answer_string(ranking, "ranking/0/device"), ==, "a 2");
}

static void test_errors(void)
{
    static const struct {
        Command *command;
        const char *line;
        RooflineErrorCode code;
        const char *part;
    } cases[] = {
        {roofline_analyze, FFT "--devise=h100", ROOFLINE_ERROR_USAGE, "did you mean 'device'"},
        {roofline_analyze, FFT "--device", ROOFLINE_ERROR_USAGE, "needs a value"},
        {roofline_analyze, FFT "--device=h100 --details=no", ROOFLINE_ERROR_USAGE, "takes no value"},
        {roofline_analyze, FFT "--device=h100 --columns=wide", ROOFLINE_ERROR_USAGE, "whole number"},
        {roofline_analyze, FFT "--device=h1000", ROOFLINE_ERROR_INPUT, "unknown device"},
        {roofline_analyze, FFT "'{steps: [fft: {lenth: 4}]}' --device=h100", ROOFLINE_ERROR_INPUT, "workload 2:1:16: "},
        {roofline_analyze, FFT "--device='[a]\n'", ROOFLINE_ERROR_INPUT, "device:1:1: "},
        {roofline_compare, FFT "--device=h100", ROOFLINE_ERROR_USAGE, "nothing to compare"},
        {roofline_run, FFT "--device=h100", ROOFLINE_ERROR_USAGE, "attached"},
        {roofline_import, "absent.txt", ROOFLINE_ERROR_INPUT, "absent.txt"},
    };
    g_autoptr(RooflineContext) context = roofline_context_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(RooflineQuery) query = query_of(cases[i].line);
        g_autoptr(RooflineError) error = NULL;
        g_assert_null(cases[i].command(context, query, NULL));
        g_assert_null(cases[i].command(context, query, &error));
        assert_contains(roofline_error_message(error), cases[i].part);
        g_assert_cmpint(roofline_error_code(error), ==, cases[i].code);
    }
}

/* A context is long-lived: a file may change between calls, and one call's input may be the next one's output. */
static void test_each_call_has_its_own_inputs(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autofree char *import =
        g_strdup_printf("'%s':0 --output=card.yaml", test_source("tests/import/samples/devicequery-two.txt"));
    test_write("card.yaml", "name: first\nextends: t4\n");
    g_autofree char *before = ask_text(context, roofline_analyze, FFT "--device=card.yaml", "text");
    assert_contains(before, "first");
    roofline_answer_free(ask(context, roofline_import, import));
    g_autofree char *after = ask_text(context, roofline_analyze, FFT "--device=card.yaml", "text");
    g_assert_null(strstr(after, "first"));
}

static bool take_one_piece(void *count, G_GNUC_UNUSED const char *bytes, G_GNUC_UNUSED size_t length)
{
    return ++*(int *)count == 1;
}

static void test_a_writer_can_stop(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer =
        ask(context, roofline_analyze, "matmul k=8 --device=t4 --vary=m=1..30 --vary=n=1..30");
    g_autoptr(RooflineError) error = NULL;
    int pieces = 0;
    g_assert_false(roofline_answer_write(answer, "json", take_one_piece, &pieces, &error));
    g_assert_cmpint(pieces, ==, 2);
    g_assert_cmpint(roofline_error_code(error), ==, ROOFLINE_ERROR_STOPPED);
    g_assert_cmpuint(roofline_answer_count(answer, "results"), ==, 900);
}

static void test_fields_of_a_large_answer(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer =
        ask(context, roofline_analyze, "fft length=64 --device=t4 --device=k40 --device=l4 --vary=batch=1..30");
    g_autofree char *text = roofline_answer_text(answer, "json", NULL);
    json_auto_t *whole = json_loads(text, 0, NULL);
    g_assert_cmpuint(roofline_answer_count(answer, "results"), ==, 90);
    const char *first = roofline_answer_string(answer, "results/0/device");
    g_assert_cmpstr(roofline_answer_string(answer, "results/89/device"), ==, "l4");
    g_assert_cmpstr(first, ==, "t4");
    static const char *const paths[] = {"results/89/seconds", "results/7/steps/0/flops", "results/7/range/1"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        g_assert_cmpfloat(roofline_answer_number(answer, paths[i]), ==, test_number(whole, paths[i]));
    g_assert_true(isnan(roofline_answer_number(answer, "results/90/seconds")));
    g_assert_null(roofline_answer_string(answer, "results/"));
}

static void test_every_step_may_leave_a_key_to_the_sweep(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer =
        ask(context, roofline_analyze, "matmul m=8 n=8 'matmul m=16 n=16' --device=t4 --vary=k=32,64");
    g_assert_cmpfloat(roofline_answer_number(answer, "results/1/flops"), ==, 2 * 8 * 8 * 64);
    g_assert_cmpfloat(roofline_answer_number(answer, "results/2/flops"), ==, 2 * 16 * 16 * 32);
    g_assert_cmpstr(roofline_answer_string(answer, "results/1/workload"), ==, "matmul m=8 n=8");
    g_assert_cmpstr(roofline_answer_string(answer, "results/2/workload"), ==, "matmul m=16 n=16");
}

static void test_results_in_parts(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer = ask(context, roofline_analyze, "fft length=64 --device=t4 --vary=batch=1..5");
    g_assert_cmpuint(roofline_answer_cases(answer), ==, 5);
    g_autofree char *last = roofline_answer_results(answer, 3, G_MAXSIZE, NULL);
    json_auto_t *items = json_loads(last, 0, NULL);
    g_assert_cmpuint(json_array_size(items), ==, 2);
    g_assert_cmpfloat(test_number(items, "1/seconds"), ==, roofline_answer_number(answer, "results/4/seconds"));
    g_autofree char *none = roofline_answer_results(answer, 5, 1, NULL);
    g_assert_cmpstr(none, ==, "[]\n");
}

static bool always(G_GNUC_UNUSED void *data)
{
    return true;
}

static void refuse_message(G_GNUC_UNUSED void *data, const char *message)
{
    g_error("unexpected: %s", message);
}

static void test_a_stopped_probe_saves_nothing(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineQuery) query = query_of("cpu --output=stopped.yaml");
    roofline_query_stop_when(query, always, NULL);
    roofline_query_on_warning(query, refuse_message, NULL);
    g_autoptr(RooflineError) error = NULL;
    g_assert_null(roofline_probe(context, query, &error));
    g_assert_cmpint(roofline_error_code(error), ==, ROOFLINE_ERROR_STOPPED);
    g_assert_false(g_file_test("stopped.yaml", G_FILE_TEST_EXISTS));
}

typedef struct {
    const RooflineContext *context;
    RooflineAnswer *answer;
    gint next_first; /* so that the threads start at different questions */
} Shared;

static void *ask_all(void *data)
{
    Shared *shared = data;
    GStrv texts = g_new0(char *, G_N_ELEMENTS(questions) + 3);
    size_t first = g_atomic_int_add(&shared->next_first, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
        size_t index = (first + i) % G_N_ELEMENTS(questions);
        texts[index] = ask_text(shared->context, questions[index].command, questions[index].line, "json");
    }
    texts[G_N_ELEMENTS(questions)] = roofline_answer_text(shared->answer, "text", NULL);
    texts[G_N_ELEMENTS(questions) + 1] = g_strdup(roofline_answer_string(shared->answer, "results/0/bound"));
    return texts;
}

/* The context is cold, so they race to fill its caches. */
static void test_eight_threads(void)
{
    g_autoptr(RooflineContext) context = roofline_context_new(), alone = roofline_context_new();
    g_autoptr(RooflineAnswer) answer = ask(context, roofline_analyze, FFT "--device=k40");
    Shared shared = {.context = context, .answer = answer};
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("client", ask_all, &shared);
    g_auto(GStrv) expected = ask_all(&(Shared){.context = alone, .answer = answer});
    for (int i = 0; i < THREADS; i++) {
        g_auto(GStrv) texts = g_thread_join(threads[i]);
        g_assert_cmpstrv(texts, expected);
    }
}

static void test_the_shared_library_is_its_header(void)
{
    g_autofree char *exported = test_output("nm -D --defined-only \"${ROOFLINE%%/*}/libroofline.so.0\" | "
                                            "sed -n 's/.* [B-Z] \\([a-z_]*\\).*/\\1/p' | sort");
    g_autofree char *declared = test_output("sed -n 's/^[a-zA-Z].*[ *]\\(roofline_[a-z_]*\\)(.*/\\1/p' '%s' | sort",
                                            test_source("src/api/roofline.h"));
    assert_contains(declared, "roofline_analyze\n");
    g_assert_cmpstr(exported, ==, declared);
}

/* The command line has its own list of them. */
static void test_help_lists_every_format(void)
{
    g_autofree char *help = test_output("roofline analyze --help | grep -e --format=");
    for (const char *const *name = rl_format_names; *name; name++)
        assert_contains(help, *name);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/api/every-format-is-the-commands", test_every_format_is_the_commands);
    g_test_add_func("/api/fields", test_fields);
    g_test_add_func("/api/fields-of-a-large-answer", test_fields_of_a_large_answer);
    g_test_add_func("/api/text-in-place-of-files", test_text_in_place_of_files);
    g_test_add_func("/api/errors", test_errors);
    g_test_add_func("/api/each-call-has-its-own-inputs", test_each_call_has_its_own_inputs);
    g_test_add_func("/api/a-writer-can-stop", test_a_writer_can_stop);
    g_test_add_func("/api/every-step-may-leave-a-key-to-the-sweep", test_every_step_may_leave_a_key_to_the_sweep);
    g_test_add_func("/api/results-in-parts", test_results_in_parts);
    g_test_add_func("/api/a-stopped-probe-saves-nothing", test_a_stopped_probe_saves_nothing);
    g_test_add_func("/api/eight-threads", test_eight_threads);
    g_test_add_func("/api/the-shared-library-is-its-header", test_the_shared_library_is_its_header);
    g_test_add_func("/api/help-lists-every-format", test_help_lists_every_format);
    return g_test_run();
}
