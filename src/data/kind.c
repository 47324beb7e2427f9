#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "core/paths.h"
#include "data/step.h"

#include <string.h>

#define COMMON_KEYS "name", "count", "stream", "measured", "profiled"
#define FIELD(key, member, dimension, is_count)              \
    {                                                        \
        key, offsetof(RlKernel, member), dimension, is_count \
    }

const RlField rl_kernel_fields[RL_KERNEL_FIELDS] = {
    FIELD("threads", threads, RL_NUMBER, true),
    FIELD("block", block, RL_NUMBER, true),
    FIELD("per-thread", per_thread, RL_NUMBER, true),
    FIELD("flops", flops, RL_FLOPS, false),
    FIELD("read", read, RL_BYTES, false),
    FIELD("written", written, RL_BYTES, false),
    FIELD("footprint", footprint, RL_BYTES, false),
    FIELD("l1", l1, RL_BYTES, false),
    FIELD("l2", l2, RL_BYTES, false),
    FIELD("shared-traffic", shared_traffic, RL_BYTES, false),
    FIELD("conflicts", conflicts, RL_NUMBER, false),
    FIELD("elements", elements, RL_NUMBER, true),
    FIELD("registers", registers, RL_NUMBER, false),
    FIELD("shared", shared, RL_BYTES, false),
    FIELD("chains", chains, RL_NUMBER, true),
    FIELD("stride", stride, RL_NUMBER, true),
    FIELD("launches", launches, RL_NUMBER, true),
    FIELD("barriers", barriers, RL_NUMBER, false),
    FIELD("extra-launches", extra_launches, RL_NUMBER, false),
};

#define RECORDED(key, member, dimension)                     \
    {                                                        \
        key, offsetof(RlRecording, member), dimension, false \
    }

const RlField rl_recording_fields[RL_RECORDING_FIELDS] = {
    RECORDED("span", span, RL_SECONDS),  RECORDED("idle", idle, RL_SECONDS),
    RECORDED("gaps", gaps, RL_NUMBER),   RECORDED("longest-gap", longest_gap, RL_SECONDS),
    RECORDED("waits", waits, RL_NUMBER), RECORDED("waited", waited, RL_SECONDS),
};

static const char *const fft_keys[] = {COMMON_KEYS, "precision", "implementation", "length", "batch",
                                       "transform", NULL};
static const char *const matmul_keys[] = {COMMON_KEYS, "precision", "implementation", "m", "n",
                                          "k",         "batch",     "tile",           NULL};
static const char *const transfer_keys[] = {COMMON_KEYS, "bytes", "host", NULL};

/* The keys of a kernel with the first `fields` of rl_kernel_fields; room is left for more. */
static const char **new_kernel_keys(size_t fields, const char ***end)
{
    static const char *const first[] = {COMMON_KEYS, "precision", "implementation"};
    const char **keys = g_new0(const char *, RL_MAX_STEP_KEYS + 1);
    memcpy(keys, first, sizeof first);
    *end = keys + G_N_ELEMENTS(first);
    for (size_t i = 0; i < fields; i++)
        *(*end)++ = rl_kernel_fields[i].key;
    return keys;
}

static const RlKind *built_in_kinds(void)
{
    static RlKind kinds[] = {
        {"fft", RL_STEP_FFT, fft_keys, RL_PRECISION_FP32, NULL, NULL},
        {"matmul", RL_STEP_MATMUL, matmul_keys, RL_PRECISION_FP32, NULL, NULL},
        {"kernel", RL_STEP_KERNEL, NULL, RL_PRECISION_FP32, NULL, NULL},
        {"upload", RL_STEP_UPLOAD, transfer_keys, RL_PRECISION_FP32, NULL, NULL},
        {"download", RL_STEP_DOWNLOAD, transfer_keys, RL_PRECISION_FP32, NULL, NULL},
        {"alloc", RL_STEP_ALLOC, transfer_keys, RL_PRECISION_FP32, NULL, NULL},
        {"free", RL_STEP_FREE, transfer_keys, RL_PRECISION_FP32, NULL, NULL},
    };
    if (!kinds[RL_STEP_KERNEL].keys) {
        const char **end;
        kinds[RL_STEP_KERNEL].keys = new_kernel_keys(RL_KERNEL_FIELDS, &end);
        end[0] = "uncounted";
        end[1] = "estimated";
        end[2] = "replayed";
    }
    return kinds;
}

static bool read_kind(const RlNode *document, RlKind *kind, GError **error)
{
    static const char *const keys[] = {"version", "description", "precision", "keys", "kernel", NULL};
    enum {
        VERSION,
        DESCRIPTION,
        PRECISION,
        KEYS,
        KERNEL
    };
    const RlNode *entries[G_N_ELEMENTS(keys)];
    if (!rl_node_entries(document, keys, entries, error) || !rl_node_check_version(entries[VERSION], 1, error))
        return false;
    if (!entries[KEYS] || !entries[KERNEL])
        return rl_node_fail(document, error, "a kind needs 'keys' and 'kernel'");
    if (!rl_node_expect(entries[KEYS], RL_NODE_MAP, error) || !rl_node_expect(entries[KERNEL], RL_NODE_MAP, error))
        return false;
    if (entries[KEYS]->count > RL_MAX_KIND_KEYS)
        return rl_node_fail(entries[KEYS], error, "more than the limit of %d keys", RL_MAX_KIND_KEYS);
    int precision =
        entries[PRECISION] ? rl_node_choice(entries[PRECISION], rl_precision_names, error) : RL_PRECISION_FP32;
    if (precision < 0)
        return false;
    const char **end;
    g_autofree const char **names = new_kernel_keys(RL_KERNEL_LAUNCH_FIELDS, &end);
    for (guint32 i = 0; i < entries[KEYS]->count; i++) {
        const RlNode *key = &entries[KEYS]->items[i];
        if (rl_name_find(key->key, names) >= 0)
            return rl_node_fail(key, error, "every kind has the key '%s' already", key->key);
        *end++ = key->key;
    }
    *kind =
        (RlKind){NULL, RL_STEP_KERNEL, g_steal_pointer(&names), (RlPrecision)precision, entries[KEYS], entries[KERNEL]};
    return true;
}

typedef struct {
    RlKind kind;
    RlYaml *text;
} KindFile;

static KindFile *load_kind(const char *path, GError **error)
{
    g_autoptr(RlYaml) yaml = rl_yaml_load(path, RL_MAX_DEVICE_BYTES, error);
    g_autofree KindFile *file = g_new0(KindFile, 1);
    if (yaml && rl_yaml_count(yaml) != 1)
        rl_fail(error, RL_ERROR_INPUT, "%s: expected one document", path);
    if (!yaml || rl_yaml_count(yaml) != 1 || !read_kind(rl_yaml_document(yaml, 0), &file->kind, error))
        return NULL;
    const char *name = strrchr(path, '/') + 1;
    file->kind.name = g_strndup(name, strlen(name) - strlen(".yaml"));
    file->text = g_steal_pointer(&yaml);
    return g_steal_pointer(&file);
}

const RlKind *rl_kind_find(const char *name, GError **error)
{
    static GMutex lock;
    static GPtrArray *names, *files;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    int type = rl_name_find(name, rl_step_type_names);
    if (type >= 0)
        return &built_in_kinds()[type];
    if (!names) {
        names = g_ptr_array_new();
        rl_path_add_yaml_names("kinds", names);
        files = g_ptr_array_new();
        g_ptr_array_set_size(files, (int)names->len);
        g_ptr_array_add(names, NULL);
    }
    int index = rl_name_find(name, (const char *const *)names->pdata);
    if (index < 0)
        return NULL;
    if (!files->pdata[index]) {
        g_autofree char *path = rl_path_find_yaml("kinds", name);
        files->pdata[index] = path ? load_kind(path, error) : NULL;
    }
    return files->pdata[index];
}

GPtrArray *rl_step_kind_names(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = rl_step_type_names; *name; name++)
        g_ptr_array_add(names, g_strdup(*name));
    rl_path_add_yaml_names("kinds", names);
    return names;
}
