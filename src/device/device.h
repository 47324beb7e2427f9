/* A device: what its file states, what it inherits, and what follows from both. */
#pragma once

#include "core/context.h"
#include "core/yaml.h"
#include "device/machine.h"

typedef enum {
    RL_ORIGIN_UNKNOWN, /* the figure is absent */
    RL_ORIGIN_ESTIMATED,
    RL_ORIGIN_DATASHEET,
    RL_ORIGIN_REPORTED,
    RL_ORIGIN_MEASURED,
} RlOrigin;

extern const char *const rl_origin_names[];

typedef struct {
    double value;
    RlOrigin origin;
    double spread;   /* of the samples, relative to the value */
    double theory;   /* the hardware's limit, or 0. Derived from the specifications unless stated */
    double reported; /* what the driver says of a size that was also measured, or 0 */
    bool disturbed;  /* measured on a busy or throttled device */
} RlFigure;

typedef struct {
    double x, y;
} RlPoint;

/* A sweep that a probe keeps, such as bandwidth against working set. */
typedef struct {
    char *name;
    RlDimension x, y;
    GArray *points; /* RlPoint */
} RlCurve;

/* A row of the access-pattern table. */
typedef struct {
    char *name;
    double bandwidth;
} RlPattern;

/* A figure of a part of a CPU: a kind of core, or a NUMA node. */
typedef struct {
    char *part;
    RlKey key;
    RlFigure figure;
} RlPartFigure;

typedef struct {
    char *name;
    char *text;
} RlNote;

/* A device's power modes. Reference-counted, and shared by its copies and descendants. */
typedef struct {
    RlYaml *text;                 /* owns `map` */
    const RlNode *map;            /* a mode's name to the keys that it sets */
    RlFigure plain[RL_KEY_COUNT]; /* what was stated before any mode */
} RlDeviceModes;

void rl_device_modes_unref(RlDeviceModes *modes);

/* The libraries whose habits the parameters may describe. */
extern const char *const rl_device_library_names[];

/* Whose tools and libraries it comes with. */
typedef enum {
    RL_VENDOR_UNKNOWN,
    RL_VENDOR_NVIDIA,
    RL_VENDOR_AMD,
    RL_VENDOR_INTEL,
    RL_VENDOR_APPLE,
    RL_VENDOR_ARM,
    RL_VENDOR_COUNT,
} RlVendor;

extern const char *const rl_vendor_names[];

typedef struct RlDevice RlDevice;
struct RlDevice {
    const RlContext *context;
    char *id;       /* catalogue id, attached id or path, without what-ifs */
    char *what_ifs; /* "clock=72MHz,ecc=off", or NULL */
    char *name;
    char *extends;          /* the parent as the file names it, or NULL */
    char *architecture;     /* id of the nearest architecture among its ancestors, or NULL */
    char *source;           /* where its figures come from, or NULL */
    char *identity;         /* of the hardware that a probe measured, or NULL */
    char *link;             /* "pcie3x16", "integrated" ..., or NULL */
    char *driver;           /* "linux", "wddm" or "xp"; NULL means linux */
    char *mode;             /* the power mode in force, or NULL */
    GPtrArray *aliases;     /* char * */
    const RlDevice *family; /* the catalogue's entry for `architecture`, or NULL */
    unsigned libraries;     /* bit 1 << N for each of rl_device_library_names that it runs */
    RlVendor vendor;
    int added_sockets; /* by the what-if `sockets` */
    bool has_own_libraries;
    bool is_cpu;
    bool is_architecture;
    bool ecc;

    RlFigure stated[RL_KEY_COUNT];  /* by this device or an ancestor; write it through rl_device_state() */
    bool own[RL_KEY_COUNT];         /* stated by this device itself, and so saved */
    RlFigure figures[RL_KEY_COUNT]; /* stated or derived, for people. Valid after rl_device_finish() */
    RlMachine machine;              /* for the engine. Valid after rl_device_finish() */

    GArray *curves;   /* RlCurve */
    GArray *patterns; /* RlPattern */
    GArray *parts;    /* RlPartFigure; those of a part stand together */
    GArray *notes;    /* RlNote: the conditions of a probe or an import */
    RlDeviceModes *modes;
    bool has_own_modes;
};

/* An empty device. Probes and importers go on with rl_device_extend(), rl_device_state() and rl_device_finish(). */
RlDevice *rl_device_new(const RlContext *context, const char *id, const char *name);
RlDevice *rl_device_copy(const RlDevice *device);
void rl_device_free(RlDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlDevice, rl_device_free)

/* Replaces all but the id and the name with a copy of `parent`, none of it the device's own. */
void rl_device_inherit(RlDevice *device, const RlDevice *parent);

/* An empty array that owns the devices put into it. */
GPtrArray *rl_device_array_new(void);

/* Adds a point to the named curve, which it creates on first use. */
void rl_device_add_point(RlDevice *device, const char *curve, RlDimension x, RlDimension y, RlPoint point);
const RlCurve *rl_device_curve(const RlDevice *device, const char *name);
void rl_device_add_pattern(RlDevice *device, const char *name, double bandwidth);
void rl_device_add_part(RlDevice *device, const char *part, RlKey key, RlFigure figure);
/* Replaces the device's parts. */
void rl_device_copy_parts(RlDevice *device, const RlDevice *from);
/* Whether entry `index` of `parts` is the first of its part. */
bool rl_device_starts_part(const RlDevice *device, guint index);
void rl_device_set_note(RlDevice *device, const char *name, const char *text);
const char *rl_device_note(const RlDevice *device, const char *name);

/* The id with its what-ifs, as `-d` takes it. The caller frees it. */
char *rl_device_label(const RlDevice *device);

/* Whether its link lets it read any of the host's memory directly, so that it has no slot and stages no copy. */
bool rl_device_is_coherent(const RlDevice *device);

/* The DRAM roof to quote and to draw: the highest of the best-founded figures, since some memory is faster at a copy, a
 * triad or an update than at a read. 0 where there is none. */
double rl_device_bandwidth(const RlDevice *device);

/* A figure's value, or 0 where it is absent. */
static inline double rl_device_value(const RlDevice *device, RlKey key)
{
    return device->figures[key].value;
}
