#include "device/catalogue.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "core/paths.h"
#include "device/figures.h"
#include "device/read.h"

#include <string.h>

/* One file. Only what a look-up needs is read, so that naming a device by its id opens no other's file. */
typedef struct {
    char *id;
    char *path;
    bool is_architecture;
    bool is_shipped;
    GPtrArray *spellings; /* of the id; after read_spellings(), of the name and aliases too */
    bool has_all_spellings;
    RlDevice *device; /* as its datasheet has it */
    RlDevice *probed; /* with the figures of its shipped probe, or NULL */
} Entry;

enum {
    MOST_SUGGESTED = 5,
    MODEL_DIGITS = 3, /* fewer are as likely a size or a generation */
};

struct RlCatalogue {
    GRecMutex lock;
    GPtrArray *entries; /* Entry; empty until the first search */
    GHashTable *ids;    /* a name as typed to its entry's id, or to NULL */
};

static void free_entry(void *data)
{
    Entry *entry = data;
    g_free(entry->id);
    g_free(entry->path);
    g_clear_pointer(&entry->spellings, g_ptr_array_unref);
    rl_device_free(entry->device);
    rl_device_free(entry->probed);
    g_free(entry);
}

RlCatalogue *rl_catalogue_new(void)
{
    RlCatalogue *catalogue = g_new0(RlCatalogue, 1);
    g_rec_mutex_init(&catalogue->lock);
    catalogue->entries = g_ptr_array_new_with_free_func(free_entry);
    catalogue->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return catalogue;
}

void rl_catalogue_free(RlCatalogue *catalogue)
{
    g_hash_table_unref(catalogue->ids);
    g_ptr_array_unref(catalogue->entries);
    g_rec_mutex_clear(&catalogue->lock);
    g_free(catalogue);
}

/* The words of a name in lower case, without those that only say who makes it, each after a space. */
static char *spell(const char *name)
{
    static const char *const filler[] = {"nvidia",    "geforce", "tesla", "quadro",   "amd",         "radeon",
                                         "instinct",  "intel",   "core",  "r",        "tm",          "gpu",
                                         "processor", "cpu",     "ati",   "graphics", "corporation", NULL};
    g_autoptr(GString) text = g_string_ascii_down(g_string_new_len(name, (gssize)strcspn(name, "@")));
    g_string_replace(text, "+", " plus", 0);
    g_strcanon(text->str, G_CSET_a_2_z G_CSET_DIGITS, ' ');
    g_auto(GStrv) words = g_strsplit(text->str, " ", -1);
    GString *spelling = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        bool counts_cores =
            word > words && word[1] && strcmp(word[1], "core") == 0 && strspn(*word, G_CSET_DIGITS) == strlen(*word);
        bool tells_from_gpu = !word[1] && strcmp(*word, "cpu") == 0 && !strchr(name, '@'); /* "apple-m1-cpu" */
        if (tells_from_gpu || (**word && !counts_cores && !g_strv_contains(filler, *word)))
            g_string_append_printf(spelling, " %s", *word);
    }
    if (spelling->len == 0)
        g_string_printf(spelling, " %s", text->str);
    return g_string_free(spelling, FALSE);
}

/* Whether two spellings differ only in their spaces. */
static bool same_letters(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static void add_folder(GPtrArray *entries, const char *folder, bool is_architecture, bool is_shipped)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    rl_file_add_yaml_names(folder, ids);
    for (guint i = 0; i < ids->len; i++) {
        Entry *entry = g_new0(Entry, 1);
        entry->id = g_strdup(ids->pdata[i]);
        entry->path = g_strconcat(folder, "/", entry->id, ".yaml", NULL);
        entry->is_architecture = is_architecture;
        entry->is_shipped = is_shipped;
        g_ptr_array_add(entries, entry);
    }
}

static const GPtrArray *list_entries(const RlContext *context)
{
    GPtrArray *entries = context->catalogue->entries;
    if (entries->len > 0)
        return entries;
    g_autofree char *devices = rl_path_shipped(&context->paths, "devices");
    g_autofree char *architectures = rl_path_shipped(&context->paths, "devices/architectures");
    g_autofree char *users = rl_path_user(&context->paths, "devices");
    add_folder(entries, devices, false, true);
    add_folder(entries, architectures, true, true);
    add_folder(entries, users, false, false);
    return entries;
}

/* A file that does not parse is still found by its id, and then reports its error. */
static void read_spellings(Entry *entry, bool all)
{
    if (!entry->spellings) {
        entry->spellings = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(entry->spellings, spell(entry->id));
    }
    if (!all || entry->has_all_spellings)
        return;
    entry->has_all_spellings = true;
    g_autoptr(RlYaml) yaml = rl_yaml_load(NULL, entry->path, RL_MAX_DEVICE_BYTES, NULL);
    if (!yaml || rl_yaml_count(yaml) == 0)
        return;
    const RlNode *name = rl_node_get(rl_yaml_document(yaml, 0), "name");
    const RlNode *aliases = rl_node_get(rl_yaml_document(yaml, 0), "aliases");
    if (name && name->kind == RL_NODE_SCALAR)
        g_ptr_array_add(entry->spellings, spell(name->text));
    for (guint32 i = 0; aliases && i < aliases->count; i++)
        if (aliases->items[i].kind == RL_NODE_SCALAR)
            g_ptr_array_add(entry->spellings, spell(aliases->items[i].text));
}

typedef enum {
    MATCH_ID,
    MATCH_WHOLE,
    MATCH_ENDING, /* "680" for "gtx 680"; never a beginning, since "gtx 750" is not "gtx 750 ti" */
} Match;

static bool matches(Entry *entry, const char *spelling, Match match)
{
    read_spellings(entry, match != MATCH_ID);
    for (guint i = 0; i < (match == MATCH_ID ? 1 : entry->spellings->len); i++)
        for (const char *word = entry->spellings->pdata[i]; word; word = strchr(word + 1, ' ')) {
            if (same_letters(word, spelling))
                return true;
            if (match != MATCH_ENDING)
                break;
        }
    return false;
}

static bool has_words(const Entry *entry, const char *spelling)
{
    for (guint i = 0; i < entry->spellings->len; i++)
        for (const char *at = entry->spellings->pdata[i]; (at = strstr(at, spelling)); at++)
            if (at[strlen(spelling)] == ' ' || !at[strlen(spelling)])
                return true;
    return false;
}

/* A word without a model number, such as "orin", names a family, even if only one member's name ends in it. */
static void add_family(const GPtrArray *entries, const char *spelling, GPtrArray *found)
{
    for (guint i = 0; !strpbrk(spelling, G_CSET_DIGITS) && i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (!entry->is_architecture && has_words(entry, spelling) && !g_ptr_array_find(found, entry, NULL))
            g_ptr_array_add(found, entry);
    }
}

/* The entries that match at least as well as `loosest`, and best. Of the shipped ones, it tries those with `part` in
 * their id. */
static void add_matches(const GPtrArray *entries, const char *spelling, Match loosest, const char *part,
                        GPtrArray *found)
{
    for (Match match = MATCH_ID; match <= loosest && found->len == 0; match++) {
        for (guint i = 0; i < entries->len; i++) {
            Entry *entry = entries->pdata[i];
            if ((!entry->is_shipped || strstr(entry->id, part)) && matches(entry, spelling, match))
                g_ptr_array_add(found, entry);
        }
        if (match == MATCH_ENDING && found->len > 0)
            add_family(entries, spelling, found);
    }
}

static GPtrArray *search(const RlContext *context, const char *name, Match loosest)
{
    const GPtrArray *entries = list_entries(context);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < entries->len && found->len == 0; i++)
        if (rl_name_equal(((Entry *)entries->pdata[i])->id, name))
            g_ptr_array_add(found, entries->pdata[i]);
    g_autofree char *spelling = spell(name);
    /* A model's number is nearly always in its id, which saves opening hundreds of files. */
    const char *digits = strpbrk(spelling, G_CSET_DIGITS);
    g_autofree char *number = digits ? g_strndup(digits, strspn(digits, G_CSET_DIGITS)) : NULL;
    if (number && strlen(number) >= MODEL_DIGITS)
        add_matches(entries, spelling, loosest, number, found);
    add_matches(entries, spelling, loosest, "", found);
    return found;
}

static int distance_to(const Entry *entry, const char *spelling)
{
    int least = G_MAXINT;
    for (guint i = 0; i < entry->spellings->len; i++) {
        const char *known = entry->spellings->pdata[i];
        least = MIN(least, strstr(known, spelling) ? 0 : rl_name_distance(known, spelling));
    }
    return least + entry->is_architecture;
}

static void fail_listing(const GPtrArray *entries, const char *name, GPtrArray *ambiguous, GError **error)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < ambiguous->len; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "", ((Entry *)ambiguous->pdata[i])->id);
    if (ambiguous->len) {
        rl_fail(error, RL_ERROR_INPUT, "device '%s' is ambiguous; it may be %s", name, ids->str);
        return;
    }
    if (entries->len == 0) {
        rl_fail(error, RL_ERROR_INPUT,
                "unknown device '%.80s': no catalogue was found. Was the program moved away from its data?", name);
        return;
    }
    g_autofree char *spelling = spell(name);
    g_autofree int *distances = g_new(int, entries->len + 1);
    int least = G_MAXINT - 1, listed = 0;
    for (guint i = 0; i < entries->len; i++) {
        distances[i] = distance_to(entries->pdata[i], spelling);
        least = MIN(least, distances[i]);
    }
    for (int distance = least; distance <= least + 1; distance++)
        for (guint i = 0; i < entries->len && listed < MOST_SUGGESTED; i++)
            if (distances[i] == distance)
                g_string_append_printf(ids, "%s%s", listed++ ? ", " : "", ((Entry *)entries->pdata[i])->id);
    rl_fail(error, RL_ERROR_INPUT, "unknown device '%.80s'; the nearest are %s. `roofline devices` lists them all",
            name, ids->str);
}

static const RlDevice *load(const RlContext *context, Entry *entry, int depth, GError **error)
{
    if (entry->device)
        return entry->device;
    const RlDeviceReader reader = {context->owner, rl_catalogue_parent,
                                   entry->is_shipped ? RL_ORIGIN_DATASHEET : RL_ORIGIN_REPORTED, depth};
    RlDevice *device = rl_device_read_file(reader, entry->path, entry->id, error);
    if (!device)
        return NULL;
    device->is_architecture = entry->is_architecture;
    rl_device_finish(device);
    entry->device = device;
    return entry->device;
}

static void swap_arrays(GArray **a, GArray **b)
{
    GArray *first = *a;
    *a = *b;
    *b = first;
}

/* The entry with the figures of its shipped probe, where it has one. */
static const RlDevice *load_probed(const RlContext *context, Entry *entry, GError **error)
{
    const RlDevice *listed = load(context, entry, 0, error);
    if (!listed || entry->probed)
        return entry->probed;
    g_autofree char *name = g_strconcat("devices/probes/", entry->id, ".yaml", NULL);
    g_autofree char *path = rl_path_shipped(&context->paths, name);
    if (!entry->is_shipped || !g_file_test(path, G_FILE_TEST_EXISTS))
        return listed;
    const RlDeviceReader reader = {context->owner, rl_catalogue_parent, RL_ORIGIN_DATASHEET, 0};
    g_autoptr(RlDevice) probe = rl_device_read_file(reader, path, entry->id, error);
    if (!probe)
        return NULL;
    RlDevice *device = entry->probed = rl_device_copy(listed);
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        if (probe->own[key])
            rl_device_state(device, key, probe->stated[key]);
    swap_arrays(&device->curves, &probe->curves);
    swap_arrays(&device->notes, &probe->notes);
    g_free(device->source);
    device->source = g_strdup_printf("%s; measured figures from %s on one card", listed->source, probe->source);
    rl_device_finish(device);
    return device;
}

static Entry *find_entry(const RlContext *context, const char *name, GError **error)
{
    g_autoptr(GPtrArray) found = search(context, name, MATCH_ENDING);
    if (found->len == 1)
        return found->pdata[0];
    if (error)
        fail_listing(context->catalogue->entries, name, found, error);
    return NULL;
}

const RlDevice *rl_catalogue_parent(const RlContext *context, const char *name, int depth, GError **error)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&context->catalogue->lock);
    Entry *entry = find_entry(context, name, error);
    return entry ? load(context, entry, depth, error) : NULL;
}

/* NULL for NULL. */
static RlDevice *copy_into(const RlContext *context, const RlDevice *device)
{
    RlDevice *copy = device ? rl_device_copy(device) : NULL;
    if (copy)
        copy->context = context;
    return copy;
}

RlDevice *rl_catalogue_find(const RlContext *context, const char *name, GError **error)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&context->catalogue->lock);
    Entry *entry = find_entry(context, name, error);
    return copy_into(context, entry ? load_probed(context, entry, error) : NULL);
}

RlDevice *rl_catalogue_find_datasheet(const RlContext *context, const char *name, GError **error)
{
    return copy_into(context, rl_catalogue_parent(context, name, 0, error));
}

const char *rl_catalogue_id(const RlContext *context, const char *name)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&context->catalogue->lock);
    void *id;
    if (!g_hash_table_lookup_extended(context->catalogue->ids, name, NULL, &id)) {
        const RlDevice *device = rl_catalogue_parent(context, name, 0, NULL);
        id = device ? device->id : NULL;
        g_hash_table_insert(context->catalogue->ids, g_strdup(name), id);
    }
    return id;
}

RlDevice *rl_catalogue_find_exactly(const RlContext *context, const char *name)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&context->catalogue->lock);
    g_autoptr(GPtrArray) found = search(context, name, MATCH_WHOLE);
    Entry *entry = found->len == 1 ? found->pdata[0] : NULL;
    const RlDevice *device =
        entry && entry->is_shipped && !entry->is_architecture ? load(context, entry, 0, NULL) : NULL;
    return copy_into(context, device);
}

GPtrArray *rl_catalogue_shipped(const RlContext *context, const char *prefix)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&context->catalogue->lock);
    const GPtrArray *entries = list_entries(context);
    GPtrArray *devices = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        const bool is_wanted = entry->is_shipped && !entry->is_architecture && g_str_has_prefix(entry->id, prefix);
        if (is_wanted && load(context, entry, 0, NULL))
            g_ptr_array_add(devices, entry->device);
    }
    return devices;
}

GPtrArray *rl_catalogue_ids(const RlContext *context)
{
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    rl_path_add_yaml_names(&context->paths, "devices", ids);
    return ids;
}

bool rl_device_extend(RlDevice *device, const char *parent_name, GError **error)
{
    const RlDevice *parent = rl_catalogue_parent(device->context, parent_name, 0, error);
    if (!parent)
        return false;
    rl_device_inherit(device, parent);
    g_free(device->extends);
    device->extends = g_strdup(parent->id);
    return true;
}
