/* For scripts/time-library: analyzes the workloads on standard input, one on each line, and prints two times in
 * seconds: until the answer, and until each result's time has been read. Each is the median of ROUNDS, once warm.
 *
 *     library DEVICE ROUNDS
 */
#include <roofline.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_ROUNDS = 1000
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int in_order(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, size_t count)
{
    qsort(times, count, sizeof *times, in_order);
    return times[count / 2];
}

static bool read_each_time(RooflineAnswer *answer)
{
    for (size_t i = 0; i < roofline_answer_cases(answer); i++) {
        char path[64];
        snprintf(path, sizeof path, "results/%zu/seconds", i);
        if (!(roofline_answer_number(answer, path) > 0))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    const size_t rounds = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (rounds < 1 || rounds > MOST_ROUNDS)
        return 2;
    RooflineContext *context = roofline_context_new();
    RooflineQuery *query = roofline_query_new();
    roofline_query_set(query, "device", argv[1]);
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        roofline_query_add(query, line);
    }
    double answered[MOST_ROUNDS + 1], all_read[MOST_ROUNDS + 1];
    for (size_t round = 0; round <= rounds; round++) {
        const double start = now();
        RooflineAnswer *answer = roofline_analyze(context, query, NULL);
        answered[round] = now() - start;
        if (!answer || !read_each_time(answer))
            return 1;
        all_read[round] = now() - start;
        roofline_answer_free(answer);
    }
    printf("%g %g\n", median(answered + 1, rounds), median(all_read + 1, rounds));
    roofline_query_free(query);
    roofline_context_free(context);
    return 0;
}
