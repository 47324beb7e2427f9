#include "api/devices.h"
#include "api/answer.h"
#include "api/values.h"
#include "core/file.h"
#include "device/catalogue.h"
#include "device/load.h"
#include "device/pattern.h"
#include "os/text.h"
#include "report/device.h"
#include "report/json/devices.h"
#include "report/listing.h"

#include <string.h>

/* The figures of the named devices, or else a listing. */
typedef struct {
    GPtrArray *named;
    RlDeviceListing listing;
} Found;

static void clear(void *state)
{
    Found *found = state;
    g_clear_pointer(&found->named, g_ptr_array_unref);
    g_clear_pointer(&found->listing.attached, g_ptr_array_unref);
    g_clear_pointer(&found->listing.saved, g_ptr_array_unref);
    g_clear_pointer(&found->listing.catalogue, g_ptr_array_unref);
}

/* gtx-680 comes before gtx-1080. */
static int by_id(const void *a, const void *b)
{
    return rl_os_compare_naturally((*(const RlDevice *const *)a)->id, (*(const RlDevice *const *)b)->id);
}

/* A file that cannot be read is reported and left out. */
static GPtrArray *load_matching(const RlContext *context, const GPtrArray *names,
                                RlDevice *(*load)(const RlContext *, const char *, GError **), const char *const *words)
{
    GPtrArray *devices = rl_device_array_new();
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(RlDevice) device = load(context, names->pdata[i], &failure);
        if (!device)
            rl_context_warn(context, "%s", failure->message);
        else if (!*words || rl_device_matches(device, words))
            g_ptr_array_add(devices, g_steal_pointer(&device));
    }
    g_ptr_array_sort(devices, by_id);
    return devices;
}

static RlDeviceListing listing_load(const RlContext *context, const char *const *words)
{
    g_autoptr(GPtrArray) paths = rl_saved_paths(context);
    g_autoptr(GPtrArray) ids = rl_catalogue_ids(context);
    /* A pattern is answered without loading any GPU library. */
    return (RlDeviceListing){.attached = *words ? NULL : rl_attached_list(context),
                             .saved = load_matching(context, paths, rl_device_load, words),
                             .catalogue = load_matching(context, ids, rl_catalogue_find_datasheet, words)};
}

static GPtrArray *resolve(const RlContext *context, const char *const *specs, GError **error)
{
    g_autoptr(GPtrArray) devices = rl_device_array_new();
    for (; *specs; specs++)
        if (!rl_devices_add(context, devices, *specs, error))
            return NULL;
    return g_steal_pointer(&devices);
}

/* Words name one device together, or one each. */
static GPtrArray *resolve_words(const RlContext *context, const char *const *words, GError **error)
{
    g_autofree char *joined = g_strjoinv(" ", (char **)words);
    GPtrArray *devices = words[1] ? resolve(context, (const char *[]){joined, NULL}, NULL) : NULL;
    return devices ? devices : resolve(context, words, error);
}

/* Whether the words can only mean devices: attached ones, files, or names with what-ifs. */
static bool are_specific(const char *const *words)
{
    for (; *words; words++)
        if (strpbrk(*words, ",=") || rl_word_is_yaml(*words) || rl_device_is_attached_id(*words) ||
            rl_file_is_named(*words))
            return true;
    return false;
}

static bool work(RlInquiry *inquiry, void *state, GError **error)
{
    Found *found = state;
    const char *const *words = inquiry->words;
    g_autoptr(GError) unresolved = NULL;
    bool specific = are_specific(words), all = rl_query_has(inquiry->options, "all");
    found->named = *words && (specific || !all) ? resolve_words(inquiry->context, words, &unresolved) : NULL;
    if (found->named)
        return true;
    if (!specific) {
        found->listing = listing_load(inquiry->context, words);
        found->listing.may_abridge = !all && !*words && rl_query_has(inquiry->options, "brief");
        if (!*words || found->listing.saved->len + found->listing.catalogue->len > 0)
            return true;
    }
    if (!unresolved)
        return rl_fail(error, RL_ERROR_INPUT, "no device matches; `roofline devices --all` lists them");
    g_propagate_error(error, g_steal_pointer(&unresolved));
    return false;
}

static void report_found(void *state, G_GNUC_UNUSED RlStyle style, RlReport *report)
{
    const Found *found = state;
    if (found->named)
        rl_report_devices(report, found->named);
    else
        rl_report_listing(report, &found->listing);
}

static bool write_found(void *state, RlJson *json, G_GNUC_UNUSED GError **error)
{
    const Found *found = state;
    if (found->named)
        rl_json_devices_root(json, found->named);
    else
        rl_json_listing(json, &found->listing);
    return true;
}

RooflineAnswer *roofline_devices(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {
        "all", sizeof(Found), work, .report = report_found, .json = write_found, .clear = clear,
    };
    return rl_answer_new(&answerer, context, query, error);
}
