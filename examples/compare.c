/* Compares a workload on two devices.
 *
 *     cc compare.c $(pkg-config --cflags --libs roofline) -o compare
 *     ./compare "fft length=4096 batch=4096" tegra-k1 gtx-680
 */
#include <roofline.h>
#include <stdio.h>

static void show_warning(void *stream, const char *message)
{
    fprintf(stream, "warning: %s\n", message);
}

static void show_causes(RooflineAnswer *answer)
{
    printf("ratio %.3g\n", roofline_answer_number(answer, "comparisons/0/ratio"));
    for (size_t i = 0; i < roofline_answer_count(answer, "comparisons/0/causes"); i++) {
        char cause[64], factor[64];
        snprintf(cause, sizeof cause, "comparisons/0/causes/%zu/cause", i);
        snprintf(factor, sizeof factor, "comparisons/0/causes/%zu/factor", i);
        printf("  %-12s %.3g\n", roofline_answer_string(answer, cause), roofline_answer_number(answer, factor));
    }
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: compare WORKLOAD DEVICE DEVICE\n", stderr);
        return 2;
    }
    RooflineContext *context = roofline_context_new();
    RooflineQuery *query = roofline_query_new();
    roofline_query_add(query, argv[1]);
    roofline_query_set(query, "device", argv[2]);
    roofline_query_set(query, "device", argv[3]);
    roofline_query_on_warning(query, show_warning, stderr);

    RooflineError *error = NULL;
    RooflineAnswer *answer = roofline_compare(context, query, &error);
    char *report = answer ? roofline_answer_text(answer, "markdown", &error) : NULL;
    if (report) {
        show_causes(answer);
        printf("\n%s", report);
    } else {
        fprintf(stderr, "%s\n", roofline_error_message(error));
    }
    const int status = report ? 0 : 1;

    roofline_text_free(report);
    roofline_error_free(error);
    roofline_answer_free(answer);
    roofline_query_free(query);
    roofline_context_free(context);
    return status;
}
