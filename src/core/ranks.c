#include "core/ranks.h"

#include "core/output.h"
#include "os/file.h"
#include "os/program.h"

#include <stdio.h>
#include <string.h>

/* Inner launchers first: mpirun and torchrun inherit the variables of the srun that started them. */
static const struct {
    const char *rank, *on_host;
    const char *proof; /* is set only in a task that the launcher started */
} launchers[] = {
    {"RANK", "LOCAL_RANK", "TORCHELASTIC_RUN_ID"},
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_RANK"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_RANK"},
    {"PMI_RANK", "MPI_LOCALRANKID", "MPI_LOCALRANKID"},
    {"PALS_RANKID", "PALS_LOCAL_RANKID", "PALS_RANKID"},
    {"SLURM_PROCID", "SLURM_LOCALID", "SLURM_STEP_ID"},
    {"PMIX_RANK", "PMIX_LOCAL_RANK", "PMIX_RANK"},
    {"PMI_RANK", "PMI_LOCAL_RANK", "PMI_RANK"},
};

static int read_rank(const char *variable)
{
    const char *text = g_getenv(variable);
    guint64 rank;
    return text && g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &rank, NULL) ? (int)rank : -1;
}

static int find_rank(bool on_host)
{
    for (size_t i = 0; i < G_N_ELEMENTS(launchers); i++)
        if (g_getenv(launchers[i].proof) && read_rank(launchers[i].rank) >= 0)
            return read_rank(on_host ? launchers[i].on_host : launchers[i].rank);
    return -1;
}

int rl_rank(void)
{
    return find_rank(false);
}

int rl_rank_on_host(void)
{
    return find_rank(true);
}

static bool would_clash(const char *pattern)
{
    if (rl_rank() < 0 || strstr(pattern, "{rank}") || strstr(pattern, "{pid}") || rl_output_is_stream(pattern))
        return false;
    return !strstr(pattern, "{host}") || rl_rank_on_host() != 0;
}

char *rl_rank_path(const char *pattern)
{
    GString *path = g_string_new(pattern);
    if (would_clash(pattern)) {
        const char *name = rl_os_last_part(pattern);
        const char *dot = strrchr(name, '.');
        g_string_insert(path, dot && dot > name ? dot - pattern : -1, ".rank{rank}");
    }
    char number[16];
    snprintf(number, sizeof number, "%d", MAX(rl_rank(), 0));
    g_string_replace(path, "{rank}", number, 0);
    snprintf(number, sizeof number, "%d", rl_os_process_id());
    g_string_replace(path, "{pid}", number, 0);
    g_string_replace(path, "{host}", g_get_host_name(), 0);
    return g_string_free(path, false);
}
