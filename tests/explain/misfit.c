/* "Does not fit" comes first, in every format. */
#include "tests/explain/answers.h"

#define TOO_LARGE "llm-decode weights=40GB "

static const char *const commands[] = {
    "analyze " TOO_LARGE "-d orin-nano",
    "analyze " TOO_LARGE "-d rtx-4090 -m 2/s",
    "analyze " TOO_LARGE "-d rtx-4090 -d a100",
    "analyze " TOO_LARGE "-d i7-3770,memory=16GiB",
    "compare " TOO_LARGE "-d rtx-4090 -d orin-nano",
    "compare " TOO_LARGE "-d rtx-4090 -d a100",
    "compare " TOO_LARGE "-d orin-nano -d a100 -d h100",
    "compare llm-decode --vary weights=2GB,4GB,40GB -d a100 -d orin-nano",
    "compare llm-decode --vary weights=40GB,4GB -d a100 -d orin-nano",
    "compare llm-decode --vary weights=4GB,40GB -d orin-nano",
    "compare " TOO_LARGE "image-add spectrum -d a100 -d orin-nano",
};

static void test_it_leads(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_test_message("%s", commands[i]);
        g_autofree char *text = test_output("COLUMNS=200 roofline %s | head -n 1", commands[i]);
        assert_contains(text, "does not fit");
        g_autofree char *markdown = test_output("roofline %s -f markdown | head -n 1", commands[i]);
        assert_contains(markdown, "does not fit");
        g_autofree char *typeset = test_output("roofline %s -f latex | grep -v '^%%'", commands[i]);
        assert_contains(typeset, "does not fit");
        g_autofree char *csv = test_output("roofline %s -f csv", commands[i]);
        g_assert_true(g_regex_match_simple(",no(,yes)?,[0-9.]*,[0-9.]*\r?$", csv, G_REGEX_MULTILINE, 0));
        json_auto_t *root = test_json("roofline %s -f json", commands[i]);
        assert_contains(test_text(root, "warnings/0"), "does not fit");
    }
}

static void test_a_large_study_counts_them(void)
{
    /* 40 of the 100 take 24 GB or more. */
    json_auto_t *root = test_json("roofline analyze triad -d t4 -f json "
                                  "--vary elements=$(seq -s, 1 60),$(seq -s, 2000000001 2000000040)");
    g_assert_cmpuint(json_array_size(test_at(root, "warnings")), ==, 2);
    assert_contains(test_text(root, "warnings/0"), "elements=2000000001 does not fit on");
    assert_contains(test_text(root, "warnings/1"), "does not fit in 39 more of the 100 cases");
}

static void test_nowhere_to_spill(void)
{
    g_autofree char *text = test_output("COLUMNS=200 roofline compare " TOO_LARGE "-d rtx-4090 -d orin-nano");
    assert_contains(text, "no other memory to spill to");
    g_assert_null(strstr(text, "should take"));
    g_autofree char *rest = test_output("COLUMNS=200 roofline compare " TOO_LARGE "-d orin-nano -d a100 -d h100");
    assert_contains(rest, "A100-SXM4-80GB should take");
    json_auto_t *root = compare(TOO_LARGE "-d orin-nano -d a100");
    g_assert_true(json_is_false(test_at(root, "comparisons/0/fits")));
    g_autofree char *fitting = test_output("roofline compare llm-decode -d rtx-4090 -d orin-nano");
    g_assert_null(strstr(fitting, "not fit"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/misfit/it-leads", test_it_leads);
    g_test_add_func("/misfit/large-study", test_a_large_study_counts_them);
    g_test_add_func("/misfit/nowhere-to-spill", test_nowhere_to_spill);
    return g_test_run();
}
