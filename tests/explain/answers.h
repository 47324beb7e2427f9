/* Reading the JSON of `analyze` and `compare`. */
#pragma once

#include "tests/support/support.h"

#define analyze(...) test_json("roofline analyze -f json " __VA_ARGS__)
#define compare(...) test_json("roofline compare -f json " __VA_ARGS__)

#define assert_text(root, path, expected) g_assert_cmpstr(test_text(root, path), ==, expected)

/* The item of the array at `path` whose "name" or "cause" is `name`, or NULL. */
static inline json_t *named(json_t *root, const char *path, const char *name)
{
    size_t index;
    json_t *item;
    json_array_foreach(test_at(root, path), index, item)
    {
        const json_t *own = json_object_get(item, json_object_get(item, "cause") ? "cause" : "name");
        if (g_strcmp0(json_string_value(own), name) == 0)
            return item;
    }
    return NULL;
}

/* Of the first comparison; 1 for a cause that it does not list. */
static inline double factor(json_t *root, const char *cause)
{
    json_t *item = named(root, "comparisons/0/causes", cause);
    return item ? test_number(item, "factor") : 1;
}

/* Of the first result; 1 for advice that it does not give. */
static inline double gain(json_t *root, const char *advice)
{
    json_t *item = named(root, "results/0/advice", advice);
    return item ? test_number(item, "gain") : 1;
}
