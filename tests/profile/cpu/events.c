/* From planted events to a workload. All the code is "made at run time", so that no binary is needed. */
#include "profile/cpu/brief_threads.h"
#include "profile/cpu/counters.h"
#include "profile/cpu/document.h"
#include "profile/cpu/reader.h"
#include "tests/support/load.h"

#include <inttypes.h>

/* vmovupd ymm0, [rsi+rax]; vfmadd231pd ymm0, ymm1, [rdx+rax]; vmovupd [rdi+rax], ymm0; add rax, 32; cmp rax, rcx; jne
 */
#define TRIAD "code 1 4096 c5fd100406c4e2f5b80402c5fd1104074883c0204839c875e7\n"
#define TRIAD_RAN(thread, count, in_window) "ran " #thread " 1 25 " #count " 4096 " #in_window "\n"
#define START "process 100 99 /bin/app\nmapping 4096 8192 0 \nthread 1 100 1000000000\n"
#define END "ended 1 9000000000\n"

static RlInstruction decode(const char *hex)
{
    uint8_t bytes[RL_LONGEST_INSTRUCTION];
    const size_t size = strlen(hex) / 2;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(16 * g_ascii_xdigit_value(hex[2 * i]) + g_ascii_xdigit_value(hex[2 * i + 1]));
    RlInstruction instruction;
    g_assert_true(rl_decode(bytes, size, &instruction));
    g_assert_cmpint(instruction.length, ==, size);
    return instruction;
}

static void decodes_flops_and_bytes(void)
{
    const struct {
        const char *hex;
        int flops, pipe, width, loaded, stored;
    } cases[] = {
        {"f20f58c1", 1, RL_PIPE_FP64, RL_WIDTH_SCALAR, 0, 0},   /* addsd xmm0, xmm1 */
        {"0f5907", 4, RL_PIPE_FP32, RL_WIDTH_128, 16, 0},       /* mulps xmm0, [rdi] */
        {"c4e2f5b807", 8, RL_PIPE_FP64, RL_WIDTH_256, 32, 0},   /* vfmadd231pd ymm0, ymm1, [rdi] */
        {"62f27558b807", 32, RL_PIPE_FP32, RL_WIDTH_512, 4, 0}, /* vfmadd231ps zmm0, zmm1, [rdi]{1to16} */
        {"62f2764852c2", 64, RL_PIPE_BF16, RL_WIDTH_512, 0, 0}, /* vdpbf16ps zmm0, zmm1, zmm2 */
        {"dc07", 1, RL_PIPE_FP64, RL_WIDTH_SCALAR, 8, 0},       /* fadd qword [rdi] */
        {"c4e2ed9204cf", .loaded = 32},                         /* vgatherdpd ymm0, [rdi+xmm1*8], ymm2 */
        {"480107", .loaded = 8, .stored = 8},                   /* add [rdi], rax */
        {"50", .stored = 8},                                    /* push rax */
        {"c5f55fc2", .flops = 0},                               /* vmaxpd */
        {"c5f5d4c2", .flops = 0},                               /* vpaddq */
        {"488d0407", .flops = 0},                               /* lea */
        {"0f1f4000", .flops = 0},                               /* nop [rax] */
        {"0f180f", .flops = 0},                                 /* prefetcht0 [rdi] */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].hex);
        const RlInstruction found = decode(cases[i].hex);
        g_assert_cmpint(found.flops, ==, cases[i].flops);
        g_assert_true(found.flops == 0 || (found.pipe == cases[i].pipe && found.width == cases[i].width));
        g_assert_cmpint(found.loaded, ==, cases[i].loaded);
        g_assert_cmpint(found.stored, ==, cases[i].stored);
    }
    g_assert_true(decode("f20f51c1").is_divide); /* sqrtsd */
}

static RlCpuProgram *read_events(const char *text)
{
    RlCpuProgram *program = rl_cpu_program_new(NULL, rl_decode);
    RlCpuReader *reader = rl_cpu_reader_new(program);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        rl_cpu_reader_read(reader, *line);
    rl_cpu_reader_free(reader);
    return program;
}

/* On four cores with 32 MiB of L3. Frees the program. NULL if its workload is refused. */
static char *write_workload(RlCpuProgram *program)
{
    g_autoptr(GArray) cpus = g_array_set_size(g_array_new(false, true, sizeof(int)), 4);
    const RlCpuHost host = {cpus, {32 << 10, 8, 1 << 20, 16, 8 << 20}, 32 << 20, 32 << 20};
    const RlCpuRun run = {program, &host, NULL, &(RlDemangler){0}};
    g_autoptr(GString) yaml = g_string_new(NULL);
    const bool is_written = rl_cpu_append_workload(test_context(), run, "app", NULL, yaml, NULL);
    rl_cpu_program_free(program);
    return is_written ? g_strdup(yaml->str) : NULL;
}

static const RlWorkload *workload_of(RlCpuProgram *program)
{
    g_autofree char *yaml = write_workload(program);
    return test_workload("%s", yaml);
}

static const RlKernel *kernel_of(const char *events)
{
    const RlWorkload *workload = workload_of(read_events(events));
    g_assert_cmpuint(workload->step_count, ==, 1);
    return &workload->steps->kernel;
}

static void counts_a_loop(void)
{
    const RlKernel *kernel =
        kernel_of(START TRIAD TRIAD_RAN(1, 1000, 0) "ran 1 1 5 7 0 0\ntime 1 4101 2000000000 0\n" END);
    assert_near(kernel->loop->flops[RL_PIPE_FP64][RL_WIDTH_256], 8000, 0);
    assert_near(kernel->loop->fused, 8000, 0);
    assert_near(kernel->loop->loaded, 64000 + 7 * 32, 0);
    assert_near(kernel->l1, 96000 + 7 * 32, 0);
    assert_near(kernel->loop->cpu_seconds, 2, 1e-6);
    g_assert_false(kernel->uncounted);
    g_assert_false(kernel->counted); /* without windows, its traffic is unknown and not 0 */
}

static void counts_lanes_and_repeats(void)
{
    /* vaddpd zmm0{k1}, zmm0, [rdi]; rep stosq */
    const RlKernel *kernel = kernel_of(START "code 1 4096 62f1fd495807f348ab\nran 1 1 9 10 0 0\nlanes 1 4096 10 30 0\n"
                                             "repeats 1 4102 10 500 0\ntime 1 4096 1000000 0\n" END);
    assert_near(kernel->flops, 30, 0);
    assert_near(kernel->loop->loaded, 240, 0);
    assert_near(kernel->loop->stored, 4000, 0);
}

static void leaves_out_the_time_of_counting(void)
{
    const RlWorkload *workload = workload_of(read_events(
        START TRIAD TRIAD_RAN(1, 800, 0) TRIAD_RAN(1, 200, 1) "time 1 4096 4000000000 0\n"
                                                              "time 1 0 3000000000 1\ntime 1 0 1000000000 2\n" END));
    assert_near(workload->steps->kernel.flops, 8000, 0);
    assert_near(workload->steps->kernel.loop->cpu_seconds, 5, 1e-6);
    assert_near(workload->recording.overhead, 3, 1e-6);
    assert_near(workload->recording.span, 5, 1e-6);
}

static void keeps_waits_that_were_sampled_in_the_counting(void)
{
    const RlKernel *kernel =
        kernel_of(START TRIAD TRIAD_RAN(1, 1000000000, 0) "time 1 4101 2000000000 0\ntime 1 4096 1000000000 2\n" END);
    assert_near(kernel->loop->cpu_seconds, 2.75, 1e-6);
}

static void marks_code_that_ran_natively(void)
{
    const RlKernel *briefly =
        kernel_of(START TRIAD TRIAD_RAN(1, 900, 0) "time 1 4096 900000000 0\ntime 1 4096 100000000 3\n" END);
    assert_near(briefly->flops, 8000, 1e-3);
    g_assert_false(briefly->uncounted);
    g_assert_true(kernel_of(START TRIAD TRIAD_RAN(1, 500, 0) "time 1 4096 500000000 0\ntime 1 4096 500000000 6\n" END)
                      ->uncounted);
}

static void sums_threads(void)
{
#define BOTH TRIAD TRIAD_RAN(1, 300, 0) TRIAD_RAN(2, 100, 0) "time 1 4096 3000000000 0\ntime 2 4096 1000000000 0\n"
    const RlKernel *together =
        kernel_of(START "thread 2 101 1000000000\n" BOTH "ended 1 4000000000\nended 2 4000000000\n");
    assert_near(together->flops, 3200, 0);
    assert_near(together->loop->threads, 2, 0);
    assert_near(together->loop->imbalance, 0.5, 1e-6);
    const RlKernel *in_turn =
        kernel_of(START "thread 2 101 4000000000\n" BOTH "ended 1 4000000000\nended 2 5000000000\n");
    assert_near(in_turn->loop->threads, 1, 0);
    assert_near(in_turn->loop->cpu_seconds, 4, 1e-6);
}

static void places_the_time_of_brief_threads(void)
{
    RlCpuProgram *program = read_events(START "mapping 8192 12288 0 /absent/starter.so\n" TRIAD TRIAD_RAN(
        1, 1000, 0) "time 1 4096 2000000 0\ntime 1 4096 1000000 0\nended 1 1003000000\n"
                    "thread 2 101 1003000000\ntime 2 8192 3000000 0\nended 2 1006000000\n");
    rl_cpu_place_brief_threads(program);
    const RlWorkload *workload = workload_of(program);
    g_assert_cmpuint(workload->step_count, ==, 1);
    assert_near(workload->steps->kernel.loop->cpu_seconds, 0.006, 1e-3);
}

static void append_span(void *events, const RlWindowSpan *span)
{
    uint64_t numbers[RL_WINDOW_SPAN_NUMBERS];
    memcpy(numbers, span, sizeof numbers);
    g_string_append(events, "span 1");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_string_append_printf(events, " %" PRIu64, numbers[i]);
    g_string_append_c(events, '\n');
}

/* 96 GB of loads and stores, in passes over three arrays of `bytes` each. */
static char *triad_events(uint64_t bytes, int windows)
{
    GString *events = g_string_new(START TRIAD TRIAD_RAN(1, 1000000000, 0) "time 1 4096 4000000000 0\n");
    g_autofree RlWindow *window = g_malloc0(rl_window_size());
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const uint64_t apart = (uint64_t)1 << 32;
    for (int i = 0; i < windows; i++) {
        rl_window_begin(window, &(RlWindowCaches){32 << 10, 8, 1 << 20, 16, 8 << 20});
        uint64_t at = 32 * (uint64_t)g_rand_int_range(random, 0, (gint32)(bytes / 32));
        while (rl_window_add(window,
                             (RlAccess[]){{apart + at, 4096, 32, RL_ACCESS_READ},
                                          {2 * apart + at, 4101, 32, RL_ACCESS_READ},
                                          {3 * apart + at, 4107, 32, RL_ACCESS_WRITE}},
                             3))
            at = (at + 32) % bytes;
        g_string_append_printf(events, "window 1 %.0f %" PRIu64 "\n", 4e9 * i / windows, rl_window_footprint(window));
        rl_window_end(window, append_span, events);
    }
    return g_string_free(g_string_append(events, END), false);
}

/* A window starts cold, and is shorter than one pass over any of the larger arrays. */
static void finds_the_level_that_holds_the_arrays(void)
{
    const struct {
        uint64_t bytes;
        double l2, l3, dram; /* shares of the 128 GB that the lines and their write-backs make */
    } cases[] = {{4 << 10, 0, 0, 0}, {96 << 10, 1, 0, 0}, {4 << 20, 1, 1, 0}, {100 << 20, 1, 1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *events = triad_events(cases[i].bytes, 30);
        const RlKernel *kernel = kernel_of(events);
        g_assert_true(kernel->estimated && kernel->counted);
        assert_between(kernel->l2 / 128e9 - cases[i].l2, -0.03, 0.03);
        assert_between(kernel->l3 / 128e9 - cases[i].l3, -0.03, 0.03);
        assert_between((kernel->read + kernel->written) / 128e9 - cases[i].dram, -0.03, 0.03);
        assert_between(kernel->written / 32e9 - cases[i].dram, -0.03, 0.03);
    }
}

static void keeps_arrays_apart_from_stray_accesses(void)
{
    g_autofree char *events = triad_events(4 << 20, 30);
    g_autofree char *with_stray = g_strconcat(events, "span 1 4096 64 0 0 0 40 0 0 4096 140737488355328\n", NULL);
    assert_between(kernel_of(with_stray)->read / 96e9, 0, 0.03);
}

/* Beside the triad's glimpses, a second instruction samples a few lines of one stretch, in four spans of one window. */
static void takes_no_glimpse_for_an_array(void)
{
    g_autoptr(GString) events = g_string_new(START TRIAD TRIAD_RAN(1, 1000000000, 0) "time 1 4096 4000000000 0\n");
    const uint64_t mebibyte = 1 << 20, lines = mebibyte / RL_CACHE_LINE, places[] = {100, 170, 130, 100, 190};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const uint64_t low = places[i] * mebibyte;
        g_string_append_printf(events, "window 1 %zu00000000 %" PRIu64 "\n", 1 + 7 * i, 2 * lines);
        append_span(events, &(RlWindowSpan){4096, mebibyte, .far = lines, .rising = lines, low, low + mebibyte});
        for (uint64_t at = low; i == 0 && at < low + mebibyte; at += mebibyte / 4)
            append_span(events, &(RlWindowSpan){4101, 64, .far = 8, .rising = 8, at, at + 4096});
    }
    assert_near(kernel_of(g_string_append(events, END)->str)->read, 96e9, 0.03);
}

/* One library fills 96 MiB slowly and in order, and the program then sweeps it again and again. */
static void takes_no_filling_for_a_band(void)
{
    g_autoptr(GString) events = g_string_new(START "mapping 8192 12288 0 /absent/fill.so\ncode 2 8192 c5fd110407\n"
                                                   "ran 1 2 5 3145728 0 0\ntime 1 8192 400000000 0\n" TRIAD TRIAD_RAN(
                                                       1, 1000000000, 0) "time 1 4096 4000000000 0\n");
    const uint64_t mebibyte = 1 << 20, lines = mebibyte / RL_CACHE_LINE;
    for (uint64_t i = 0; i < 24; i++) {
        const bool fills = i < 12;
        const uint64_t low = (100 + (fills ? 8 * i : i * i * 37 % 96)) * mebibyte;
        g_string_append_printf(events, "window 1 %" PRIu64 "000000 %" PRIu64 "\n", fills ? 1 + 33 * i : 330 * (i - 10),
                               2 * lines);
        append_span(events,
                    &(RlWindowSpan){fills ? 8192 : 4096, mebibyte, .far = lines, .rising = lines, low, low + mebibyte});
    }
    assert_near(workload_of(read_events(g_string_append(events, END)->str))->steps->kernel.read, 96e9, 0.03);
}

static void add_l2_lines(void *sum, const RlWindowSpan *span)
{
    *(uint64_t *)sum += span->l2_lines + span->far;
}

/* Thread-local data is recorded by its offset, so that the stack's guard lies in line 0. */
static void caches_the_first_line_like_any_other(void)
{
    g_autofree RlWindow *window = g_malloc0(rl_window_size());
    uint64_t missed = 0;
    for (int phase = 0; phase < 8; phase++) {
        rl_window_begin(window, &(RlWindowCaches){32 << 10, 8, 1 << 20, 16, 8 << 20});
        while (rl_window_add(window, (RlAccess[]){{0x28, 1, 8, RL_ACCESS_READ}, {1 << 20, 2, 8, RL_ACCESS_READ}}, 2))
            continue;
        rl_window_end(window, add_l2_lines, &missed);
    }
    g_assert_cmpuint(missed, ==, 0);
}

static void prefers_hardware_counters(void)
{
    g_autofree char *events = triad_events(100 << 20, 10);
    RlCpuProgram *program = read_events(events);
    for (RlServer server = 0; server < RL_SERVER_COUNT; server++) {
        program->has_counters[server] = true;
        rl_cpu_process_site(program->processes->pdata[0], 4101)->fetched[server] = 48e9;
    }
    const RlKernel *kernel = &workload_of(program)->steps->kernel;
    g_assert_false(kernel->estimated);
    assert_near(kernel->read, 48e9, 0);
    assert_near(kernel->written, 16e9, 0.03);
}

static void chooses_counters_by_processor(void)
{
    const struct {
        const char *cpuinfo;
        guint count;
    } cases[] = {{"vendor_id\t: GenuineIntel\n", 3},
                 {"vendor_id\t: AuthenticAMD\ncpu family\t: 25\n", 6},
                 {"vendor_id\t: AuthenticAMD\ncpu family\t: 23\n", 0},
                 {"CPU implementer\t: 0x41\nCPU architecture: 8\n", 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) counters = rl_cpu_counters_for(cases[i].cpuinfo);
        g_assert_cmpuint(counters->len, ==, cases[i].count);
    }
}

/* Whatever a broken program sends, the workload is refused or reads back. */
static void survives_damaged_events(void)
{
    static const char *const words[] = {"0", "1", "2", "4096", "4294967296", "18446744073709551615", "x", "\n", ""};
    g_autofree char *events = triad_events(4 << 20, 4);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 400; round++) {
        g_auto(GStrv) parts = g_strsplit(events, " ", -1);
        for (int change = 0; change <= round % 6; change++) {
            char **part = parts + g_rand_int_range(random, 0, round % 2 ? 40 : (gint32)g_strv_length(parts));
            g_free(*part);
            *part = g_strdup(words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
        }
        g_autofree char *damaged = g_strjoinv(" ", parts), *yaml = write_workload(read_events(damaged));
        g_autoptr(RlWorkloads) workloads = rl_workloads_new(test_context());
        g_autoptr(GError) error = NULL;
        if (yaml && *yaml)
            rl_workloads_add_text(workloads, yaml, strlen(yaml), "damaged", NULL, &error);
        g_assert_no_error(error);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/profile/cpu/decoder", decodes_flops_and_bytes);
    g_test_add_func("/profile/cpu/loop", counts_a_loop);
    g_test_add_func("/profile/cpu/lanes", counts_lanes_and_repeats);
    g_test_add_func("/profile/cpu/overhead", leaves_out_the_time_of_counting);
    g_test_add_func("/profile/cpu/waits", keeps_waits_that_were_sampled_in_the_counting);
    g_test_add_func("/profile/cpu/native", marks_code_that_ran_natively);
    g_test_add_func("/profile/cpu/threads", sums_threads);
    g_test_add_func("/profile/cpu/brief-threads", places_the_time_of_brief_threads);
    g_test_add_func("/profile/cpu/caches", finds_the_level_that_holds_the_arrays);
    g_test_add_func("/profile/cpu/strays", keeps_arrays_apart_from_stray_accesses);
    g_test_add_func("/profile/cpu/glimpses", takes_no_glimpse_for_an_array);
    g_test_add_func("/profile/cpu/filling", takes_no_filling_for_a_band);
    g_test_add_func("/profile/cpu/line-0", caches_the_first_line_like_any_other);
    g_test_add_func("/profile/cpu/counters", prefers_hardware_counters);
    g_test_add_func("/profile/cpu/processors", chooses_counters_by_processor);
    g_test_add_func("/profile/cpu/damaged", survives_damaged_events);
    return g_test_run();
}
