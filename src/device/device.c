#include "device/device.h"

#include <string.h>

const char *const rl_origin_names[] = {"unknown", "estimated", "datasheet", "reported", "measured", NULL};

const char *const rl_vendor_names[] = {"unknown", "nvidia", "amd", "intel", "apple", "arm", NULL};

const char *const rl_device_library_names[] = {"cublas",   "cufft",   "rocblas", "rocfft",       "clblast", "vkfft",
                                               "openblas", "kissfft", "onednn",  "roofline-fft", "pytorch", NULL};

static void clear_curve(void *data)
{
    RlCurve *curve = data;
    g_free(curve->name);
    g_array_unref(curve->points);
}

static void clear_pattern(void *data)
{
    g_free(((RlPattern *)data)->name);
}

static void clear_part(void *data)
{
    g_free(((RlPartFigure *)data)->part);
}

static void clear_note(void *data)
{
    RlNote *note = data;
    g_free(note->name);
    g_free(note->text);
}

static GArray *new_array(guint item_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void replace(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
}

RlDevice *rl_device_new(const RlContext *context, const char *id, const char *name)
{
    RlDevice *device = g_new0(RlDevice, 1);
    device->context = context;
    device->id = g_strdup(id);
    device->name = g_strdup(name);
    device->aliases = g_ptr_array_new_with_free_func(g_free);
    device->curves = new_array(sizeof(RlCurve), clear_curve);
    device->patterns = new_array(sizeof(RlPattern), clear_pattern);
    device->parts = new_array(sizeof(RlPartFigure), clear_part);
    device->notes = new_array(sizeof(RlNote), clear_note);
    return device;
}

static void clear_modes(void *modes)
{
    rl_yaml_free(((RlDeviceModes *)modes)->text);
}

void rl_device_modes_unref(RlDeviceModes *modes)
{
    g_atomic_rc_box_release_full(modes, clear_modes);
}

void rl_device_free(RlDevice *device)
{
    if (!device)
        return;
    char *texts[] = {device->id,     device->what_ifs, device->name, device->extends, device->architecture,
                     device->source, device->identity, device->link, device->driver,  device->mode};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(device->aliases);
    g_array_unref(device->curves);
    g_array_unref(device->patterns);
    g_array_unref(device->parts);
    g_array_unref(device->notes);
    g_clear_pointer(&device->modes, rl_device_modes_unref);
    g_free(device);
}

GPtrArray *rl_device_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)rl_device_free);
}

void rl_device_inherit(RlDevice *device, const RlDevice *parent)
{
    replace(&device->architecture, parent->is_architecture ? parent->id : parent->architecture);
    device->family = parent->is_architecture ? parent : parent->family;
    device->libraries = parent->libraries;
    replace(&device->link, parent->link);
    replace(&device->driver, parent->driver);
    replace(&device->mode, parent->mode);
    device->vendor = parent->vendor;
    device->added_sockets = parent->added_sockets;
    device->is_cpu = parent->is_cpu;
    device->ecc = parent->ecc;
    memcpy(device->stated, parent->stated, sizeof device->stated);
    memset(device->own, 0, sizeof device->own);
    g_clear_pointer(&device->modes, rl_device_modes_unref);
    device->modes = parent->modes ? g_atomic_rc_box_acquire(parent->modes) : NULL;
}

RlDevice *rl_device_copy(const RlDevice *device)
{
    RlDevice *copy = rl_device_new(device->context, device->id, device->name);
    rl_device_inherit(copy, device);
    replace(&copy->architecture, device->architecture);
    copy->family = device->family;
    copy->has_own_libraries = device->has_own_libraries;
    copy->what_ifs = g_strdup(device->what_ifs);
    copy->extends = g_strdup(device->extends);
    copy->source = g_strdup(device->source);
    copy->identity = g_strdup(device->identity);
    copy->is_architecture = device->is_architecture;
    memcpy(copy->own, device->own, sizeof copy->own);
    memcpy(copy->figures, device->figures, sizeof copy->figures);
    copy->machine = device->machine;
    copy->has_own_modes = device->has_own_modes;
    for (guint i = 0; i < device->aliases->len; i++)
        g_ptr_array_add(copy->aliases, g_strdup(device->aliases->pdata[i]));
    for (guint i = 0; i < device->curves->len; i++) {
        RlCurve curve = g_array_index(device->curves, RlCurve, i);
        curve.name = g_strdup(curve.name);
        curve.points = g_array_copy(curve.points);
        g_array_append_val(copy->curves, curve);
    }
    for (guint i = 0; i < device->patterns->len; i++) {
        const RlPattern *pattern = &g_array_index(device->patterns, RlPattern, i);
        rl_device_add_pattern(copy, pattern->name, pattern->bandwidth);
    }
    rl_device_copy_parts(copy, device);
    for (guint i = 0; i < device->notes->len; i++) {
        const RlNote *note = &g_array_index(device->notes, RlNote, i);
        rl_device_set_note(copy, note->name, note->text);
    }
    return copy;
}

const RlCurve *rl_device_curve(const RlDevice *device, const char *name)
{
    for (guint i = 0; i < device->curves->len; i++)
        if (strcmp(g_array_index(device->curves, RlCurve, i).name, name) == 0)
            return &g_array_index(device->curves, RlCurve, i);
    return NULL;
}

void rl_device_add_point(RlDevice *device, const char *curve, RlDimension x, RlDimension y, RlPoint point)
{
    if (!rl_device_curve(device, curve)) {
        RlCurve added = {g_strdup(curve), x, y, g_array_new(FALSE, FALSE, sizeof(RlPoint))};
        g_array_append_val(device->curves, added);
    }
    g_array_append_val(rl_device_curve(device, curve)->points, point);
}

void rl_device_add_pattern(RlDevice *device, const char *name, double bandwidth)
{
    RlPattern pattern = {g_strdup(name), bandwidth};
    g_array_append_val(device->patterns, pattern);
}

static const char *part_name(const RlDevice *device, guint index)
{
    return g_array_index(device->parts, RlPartFigure, index).part;
}

void rl_device_add_part(RlDevice *device, const char *part, RlKey key, RlFigure figure)
{
    guint after = device->parts->len;
    while (after > 0 && strcmp(part_name(device, after - 1), part) != 0)
        after--;
    RlPartFigure added = {g_strdup(part), key, figure};
    g_array_insert_val(device->parts, after > 0 ? after : device->parts->len, added);
}

void rl_device_copy_parts(RlDevice *device, const RlDevice *from)
{
    g_array_set_size(device->parts, 0);
    for (guint i = 0; i < from->parts->len; i++) {
        RlPartFigure copy = g_array_index(from->parts, RlPartFigure, i);
        copy.part = g_strdup(copy.part);
        g_array_append_val(device->parts, copy);
    }
}

bool rl_device_starts_part(const RlDevice *device, guint index)
{
    return index == 0 || strcmp(part_name(device, index), part_name(device, index - 1)) != 0;
}

static RlNote *find_note(const RlDevice *device, const char *name)
{
    for (guint i = 0; i < device->notes->len; i++)
        if (strcmp(g_array_index(device->notes, RlNote, i).name, name) == 0)
            return &g_array_index(device->notes, RlNote, i);
    return NULL;
}

void rl_device_set_note(RlDevice *device, const char *name, const char *text)
{
    RlNote *note = find_note(device, name);
    if (note) {
        replace(&note->text, text);
        return;
    }
    RlNote added = {g_strdup(name), g_strdup(text)};
    g_array_append_val(device->notes, added);
}

const char *rl_device_note(const RlDevice *device, const char *name)
{
    const RlNote *note = find_note(device, name);
    return note ? note->text : NULL;
}

char *rl_device_label(const RlDevice *device)
{
    return g_strjoin(",", device->id, device->what_ifs, NULL);
}

bool rl_device_is_coherent(const RlDevice *device)
{
    return g_strcmp0(device->link, "nvlink-c2c") == 0;
}

double rl_device_bandwidth(const RlDevice *device)
{
    static const RlKey others[] = {RL_KEY_DRAM_WRITE, RL_KEY_DRAM_COPY, RL_KEY_DRAM_TRIAD, RL_KEY_DRAM_UPDATE};
    const RlFigure *best = &device->figures[RL_KEY_DRAM_READ];
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        const RlFigure *other = &device->figures[others[i]];
        if (other->origin > best->origin || (other->origin == best->origin && other->value > best->value))
            best = other;
    }
    return best->value;
}
