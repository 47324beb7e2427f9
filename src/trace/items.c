#include "trace/items.h"

enum {
    LARGEST_STAGED_UPLOAD = 64 << 10 /* bytes of pageable memory that a driver copies aside, and returns at once */
};

typedef struct {
    const RlTallyRow *row;
    const RlRangeNode *range; /* or NULL */
    bool has_other_ranges;
    uint32_t number, work;
    bool is_elementwise;
} Item;

struct RlItems {
    GPtrArray *items;     /* Item, from RL_FIRST_ITEM on */
    GHashTable *by_place; /* the same, by row and range */
    GHashTable *by_work;  /* the first of each work */
    GHashTable *by_name;  /* the first of each kernel */
    guint ranged;
};

static guint hash_place(const void *data)
{
    const Item *item = data;
    return item->row->index + 31 * g_direct_hash(item->range);
}

static gboolean same_place(const void *a, const void *b)
{
    const Item *first = a, *second = b;
    return first->row == second->row && first->range == second->range &&
           first->has_other_ranges == second->has_other_ranges;
}

/* A kernel's duration and arguments do not make it other work. */
static RlTallyKey work_key(const Item *item)
{
    const RlTallyKey *key = &item->row->key;
    return key->name ? (RlTallyKey){.name = key->name, .shape = key->shape} : *key;
}

static guint hash_work(const void *item)
{
    const RlTallyKey key = work_key(item);
    return rl_tally_key_hash(&key);
}

static gboolean same_work(const void *a, const void *b)
{
    const RlTallyKey first = work_key(a), second = work_key(b);
    return rl_tally_key_equal(&first, &second);
}

RlItems *rl_items_new(void)
{
    RlItems *items = g_new0(RlItems, 1);
    items->items = g_ptr_array_new_with_free_func(g_free);
    items->by_place = g_hash_table_new(hash_place, same_place);
    items->by_work = g_hash_table_new(hash_work, same_work);
    items->by_name = g_hash_table_new(NULL, NULL);
    return items;
}

void rl_items_free(RlItems *items)
{
    g_hash_table_unref(items->by_place);
    g_hash_table_unref(items->by_work);
    g_hash_table_unref(items->by_name);
    g_ptr_array_unref(items->items);
    g_free(items);
}

static const Item *add_item(RlItems *items, const Item *place)
{
    Item *item = g_memdup2(place, sizeof *item);
    char *name = (char *)item->row->key.name;
    const Item *alike = g_hash_table_lookup(items->by_work, item), *named = g_hash_table_lookup(items->by_name, name);
    item->number = RL_FIRST_ITEM + items->items->len;
    item->work = alike ? alike->work : g_hash_table_size(items->by_work) + 1;
    item->is_elementwise =
        named ? named->is_elementwise : name && rl_kernel_family(name) == RL_KERNEL_FAMILY_ELEMENTWISE;
    if (!alike)
        g_hash_table_add(items->by_work, item);
    if (!named)
        g_hash_table_insert(items->by_name, name, item);
    g_hash_table_add(items->by_place, item);
    g_ptr_array_add(items->items, item);
    items->ranged += item->range != NULL;
    return item;
}

static const Item *find_item(RlItems *items, const RlTallyRow *row, const RlRangeNode *range)
{
    Item place = {.row = row, .range = range};
    const Item *item = g_hash_table_lookup(items->by_place, &place);
    if (!item && range && items->ranged == RL_MAX_RANGED_ITEMS) {
        place = (Item){.row = row, .has_other_ranges = true};
        item = g_hash_table_lookup(items->by_place, &place);
    }
    return item ? item : add_item(items, &place);
}

static RlOperationKind operation_kind(const RlActivity *activity)
{
    if (activity->counted)
        return RL_OPERATION_UNTIMED;
    if (!rl_activity_runs_on_device(activity->kind))
        return RL_OPERATION_ALLOCATION;
    const bool crosses_link = activity->kind == RL_ACTIVITY_UPLOAD || activity->kind == RL_ACTIVITY_DOWNLOAD ||
                              activity->kind == RL_ACTIVITY_PEER_COPY;
    return crosses_link ? RL_OPERATION_COPY : RL_OPERATION_KERNEL;
}

RlOperation rl_items_operation(RlItems *items, const RlTallyRow *row, const RlActivity *activity)
{
    const Item *item = find_item(items, row, activity->range.node);
    const bool is_download = activity->kind == RL_ACTIVITY_DOWNLOAD;
    const bool is_large_upload = activity->kind == RL_ACTIVITY_UPLOAD && activity->bytes > LARGEST_STAGED_UPLOAD;
    return (RlOperation){
        .kind = operation_kind(activity),
        .start = activity->start,
        .end = activity->end,
        .visit = activity->range.visit,
        .name = item->is_elementwise ? row->key.name : NULL,
        .item = item->number,
        .work = rl_activity_runs_on_device(activity->kind) ? item->work : 0,
        .stream = MAX(row->stream, 0),
        .in_graph = activity->in_graph,
        .is_download = is_download,
        .blocks_host = !activity->pinned && (is_download || is_large_upload),
    };
}

const RlTallyRow *rl_item_row(const RlItems *items, uint32_t item)
{
    return ((const Item *)items->items->pdata[item - RL_FIRST_ITEM])->row;
}

const char *rl_item_range(const RlItems *items, uint32_t item, GStringChunk *texts)
{
    const Item *found = items->items->pdata[item - RL_FIRST_ITEM];
    g_autofree char *path = found->range ? rl_range_path(found->range) : NULL;
    return path || found->has_other_ranges ? g_string_chunk_insert_const(texts, path ? path : RL_OTHER_RANGES) : NULL;
}
