/* What files say of one device, before the catalogue fills the gaps. */
#pragma once

#include "device/identify.h"
#include "import/devices/stream.h"
#include "import/format.h"

enum {
    RL_FACTS_MOST_SOCKETS = 64
};

/* How much of a device's name its reports give. */
typedef enum {
    RL_NAMING_WHOLE,
    RL_NAMING_CUT,      /* it ends in "..." */
    RL_NAMING_SOME_CPU, /* none, but it is a CPU */
    RL_NAMING_NONE,
} RlNaming;

typedef struct {
    RlRegexes *regexes; /* the import's */
    char *name;
    RlNaming naming;
    char *tools;           /* "clinfo and clpeak" */
    char architecture[24]; /* "sm_86", "gfx1030", "zen4", or "" */
    char link[16];         /* "pcie4x16", or "" */
    bool is_cpu;
    bool integrated;
    const char *ecc, *driver; /* constants, as a device file spells them, or NULL */
    bool driver_units;        /* `units` are as OpenCL counts them */
    GArray *remarks;          /* RlNote, of constants */
    const char *clock_doubt;  /* a constant: what the clock is, where it may not be that under load; or NULL */
    guint report;             /* the number of the last report that described it */
    /* 0 is unknown. */
    double sockets, cores; /* `cores`, and the sizes of L2 and L3, are of one socket */
    double power_limit;    /* as it is set now */
    double dispatch;       /* from queueing an empty kernel to its start */
    GArray *streams;       /* RlStreamRun */
    RlFigure figures[RL_KEY_COUNT];
} RlFacts;

RlFacts *rl_facts_new(RlRegexes *regexes, const char *tool, const char *name);
void rl_facts_free(RlFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlFacts, rl_facts_free)

/* Whether a name that comes again is the same device. */
typedef enum {
    RL_JOIN_NEVER,
    RL_JOIN_ACROSS_REPORTS,
    RL_JOIN_ALWAYS,
} RlJoin;

/* The facts given so far under this name, else new ones. NULL past the limit on devices. */
RlFacts *rl_import_facts(RlImport *import, const char *tool, const char *name, bool is_cpu, RlJoin join,
                         GError **error);

/* Keeps the highest of several values, or the shortest of times. Ignores a value that no device can have. */
void rl_facts_offer(RlFacts *facts, RlKey key, double value, RlOrigin origin);

void rl_facts_add_tool(RlFacts *facts, const char *tool);

/* Becomes a note of the device. Both texts are constants. */
void rl_facts_remark(RlFacts *facts, const char *subject, const char *text);

/* Adds all that `from` knows but its name and its units, which two drivers may count differently. */
void rl_facts_merge(RlFacts *facts, const RlFacts *from);

/* Whether an OpenCL device of that name is a CPU. */
bool rl_names_a_cpu(RlRegexes *regexes, const char *name);

void rl_facts_set_capability(RlFacts *facts, double major, double minor);

/* Takes "sm_90", "gfx90a" or a chip's name from anywhere in `text`, if it is there. */
void rl_facts_find_architecture(RlFacts *facts, const char *text);

/* A specification in a report. The pattern's group is a number, or a number and its unit; a KB is 1024 bytes. */
typedef struct {
    const char *pattern;
    RlKey key;
    double scale;
} RlFactPattern;

/* `table` ends in an entry without a pattern. Of several entries for one key, the first that matches counts. */
void rl_facts_read(RlFacts *facts, const RlFactPattern *table, const char *text);

/* Calls `read` on each part of `text` from one match of `start` to the next. */
bool rl_facts_read_parts(RlImport *import, const char *text, const char *start,
                         bool (*read)(RlImport *import, const char *part, GError **error), GError **error);

/* Adds the facts of each device that is named only by its chip to the one named product that it can be. */
void rl_import_merge_chips(RlImport *import);

/* Adds the facts of each device without a whole name to the one other device that it can be. */
void rl_import_merge_unnamed(RlImport *import);

/* The one catalogue entry that has the cut name and the memory. Else NULL, and a message that lists those that do. */
const RlDevice *rl_facts_complete_name(const RlContext *context, const RlFacts *facts, GError **error);

/* It points into `facts`. */
RlEvidence rl_facts_evidence(const RlFacts *facts);

/* `claimed` is what the user says that the device is, or NULL. */
RlIdentity rl_facts_identify(const RlContext *context, const RlFacts *facts, const RlDevice *claimed);

/* A finished device, whose notes say what was not believed. `parent`, if not NULL, is the entry to extend. */
RlDevice *rl_facts_device(const RlContext *context, const RlFacts *facts, const RlDevice *parent, const char *id,
                          GError **error);
