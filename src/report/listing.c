#include "report/listing.h"
#include "report/device.h"
#include "report/topic.h"

static RlTable *add_table(RlReport *report, const char *title)
{
    RlTable *table = rl_report_table(report, title);
    rl_table_columns(table, "id", "name", "fp32", "fp64", "bandwidth", "memory", "power", "status", NULL);
    return table;
}

/* `device` may be NULL. */
static void add_row(RlTable *table, const char *id, const char *name, const RlDevice *device, const char *status)
{
    rl_table_text(table, "%s", id);
    rl_table_text(table, "%s", name ? name : "");
    rl_table_known(table, device ? rl_device_value(device, RL_KEY_FP32) : 0, RL_FLOP_RATE);
    rl_table_known(table, device ? rl_device_value(device, RL_KEY_FP64) : 0, RL_FLOP_RATE);
    rl_table_known(table, device ? rl_device_bandwidth(device) : 0, RL_BYTE_RATE);
    rl_table_known(table, device ? rl_device_value(device, RL_KEY_MEMORY) : 0, RL_BYTES);
    rl_table_known(table, device ? rl_device_value(device, RL_KEY_WATTS) : 0, RL_WATTS);
    rl_table_text(table, "%s", status);
}

static void add_rows(RlTable *table, const GPtrArray *devices, const char *status)
{
    for (guint i = 0; i < devices->len; i++) {
        const RlDevice *device = devices->pdata[i];
        add_row(table, device->id, device->name, device, status);
    }
}

static void add_attached_row(RlTable *table, const RlAttached *entry)
{
    const char *status = entry->profile ? "probed" : "not probed yet";
    add_row(table, entry->id, entry->name, entry->profile, entry->missing ? entry->missing : status);
}

/* The attached devices and the saved profiles. */
static void add_local(RlReport *report, const RlDeviceListing *listing)
{
    RlTable *table = add_table(report, "Attached");
    for (guint i = 0; listing->attached && i < listing->attached->len; i++) {
        const RlAttached *entry = listing->attached->pdata[i];
        if (entry->missing)
            rl_report_item(report, "%s: %s", entry->id, entry->missing);
        else
            add_attached_row(table, entry);
    }
    add_rows(add_table(report, "Saved profiles"), listing->saved, "");
}

static void build_page(RlReport *report, const void *subject)
{
    const RlDeviceListing *listing = subject;
    add_local(report, listing);
    add_rows(add_table(report, "Catalogue"), listing->catalogue, "");
}

static void build_abridged(RlReport *report, const void *subject)
{
    const RlDeviceListing *listing = subject;
    add_local(report, listing);
    rl_report_say(report, RL_TONE_PLAIN,
                  "The catalogue has %u devices. List them with --all, or some with a pattern such as rtx, "
                  "jetson, hopper, amd or cpus.",
                  listing->catalogue->len);
}

static void build_records(RlReport *report, const void *subject)
{
    const RlDeviceListing *listing = subject;
    RlTable *table = add_table(report, NULL);
    for (guint i = 0; listing->attached && i < listing->attached->len; i++)
        add_attached_row(table, listing->attached->pdata[i]);
    add_rows(table, listing->saved, "saved");
    add_rows(table, listing->catalogue, "catalogue");
}

void rl_report_listing(RlReport *report, const RlDeviceListing *listing)
{
    rl_report_about(report, (RlTopic){.kind = RL_TOPIC_DEVICES});
    const RlSection section = {build_page, listing->may_abridge ? build_abridged : NULL, .records = build_records};
    rl_report_section(report, section, listing, sizeof *listing);
}
