#include "models/explain/shapley.h"

#include <math.h>
#include <string.h>

#define NOTICEABLE 1e-3 /* a change in log time that makes a cause a player of its own */
#define POOL_LIMIT 1e-2 /* the largest share that may stay with the pooled causes */

/* A coalition is a mask of causes taken from `b`. */
typedef struct {
    const RlWorkload *workload;
    const RlMachine *a, *b;
    unsigned all;      /* the causes in which the machines differ */
    GHashTable *known; /* coalition to its place in `log_times`, from 1 */
    GArray *log_times;
} Game;

static double remember(Game *game, unsigned coalition, double value)
{
    g_array_append_val(game->log_times, value);
    g_hash_table_insert(game->known, GUINT_TO_POINTER(coalition), GUINT_TO_POINTER(game->log_times->len));
    return value;
}

static double log_time(Game *game, unsigned coalition)
{
    const double *log_times = (const double *)game->log_times->data;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(game->known, GUINT_TO_POINTER(coalition)));
    if (place > 0)
        return log_times[place - 1];
    RlMachine blend;
    RlPrediction prediction;
    rl_machine_blend(game->a, game->b, coalition, &blend);
    if (rl_predict(game->workload, &blend, &prediction, NULL, NULL) && prediction.seconds > 0)
        return remember(game, coalition, log(prediction.seconds));
    /* A blend that cannot run the work favours neither machine. */
    return remember(game, coalition, (log_times[0] + log_times[1]) / 2);
}

/* The causes of `pool` that change the time when they alone join `others`, or alone stay out. */
static unsigned noticeable(Game *game, unsigned others, unsigned pool)
{
    unsigned found = 0;
    double without = log_time(game, others), with = log_time(game, others | pool);
    for (unsigned cause = 1; cause <= pool; cause <<= 1)
        if ((cause & pool) && (fabs(log_time(game, others | cause) - without) > NOTICEABLE ||
                               fabs(log_time(game, others | (pool & ~cause)) - with) > NOTICEABLE))
            found |= cause;
    return found;
}

/* Plays the game of the causes in `own` and one pooled player. Returns the causes to take out of the pool, if any. */
static unsigned play(Game *game, unsigned own, double shares[RL_CAUSE_COUNT + 1])
{
    unsigned pool = game->all & ~own, players[RL_CAUSE_COUNT + 1];
    int count = 0;
    for (int cause = 0; cause <= RL_CAUSE_COUNT; cause++) {
        players[cause] = cause == RL_CAUSE_NONE ? pool : own & 1U << cause;
        count += players[cause] != 0;
        shares[cause] = 0;
    }
    /* The chance, in a random order, that a player comes straight after one given set of that many others. */
    double weights[RL_CAUSE_COUNT + 2] = {1.0 / count};
    for (int size = 1; size < count; size++)
        weights[size] = weights[size - 1] * size / (count - size);

    unsigned hidden = 0;
    double widest = 0;
    for (unsigned subset = own;; subset = (subset - 1) & own) {
        double times[] = {log_time(game, subset), log_time(game, subset | pool)};
        for (int pooled = 0; pooled <= (pool != 0); pooled++) {
            unsigned coalition = subset | (pooled ? pool : 0);
            int size = __builtin_popcount(subset) + pooled;
            for (int cause = 0; cause <= RL_CAUSE_COUNT; cause++)
                if (players[cause])
                    shares[cause] += times[pooled] * (coalition & players[cause] ? -weights[size - 1] : weights[size]);
        }
        widest = MAX(widest, fabs(times[0] - times[1]));
        if (subset == 0)
            break;
    }
    if (fabs(shares[RL_CAUSE_NONE]) <= POOL_LIMIT)
        return 0;
    for (unsigned subset = own;; subset = (subset - 1) & own) {
        if (fabs(log_time(game, subset) - log_time(game, subset | pool)) > widest * (1 - 1e-6))
            hidden |= noticeable(game, subset, pool);
        if (subset == 0)
            return hidden ? hidden : pool;
    }
}

void rl_shapley_shares(const RlWorkload *workload, const RlMachine *a, const RlMachine *b, double seconds_a,
                       double seconds_b, double shares[RL_CAUSE_COUNT + 1])
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) log_times = g_array_new(FALSE, FALSE, sizeof(double));
    Game game = {workload, a, b, rl_machine_differences(a, b), known, log_times};
    if (game.all == 0) {
        memset(shares, 0, RL_CAUSE_COUNT * sizeof *shares);
        shares[RL_CAUSE_NONE] = log(seconds_a / seconds_b);
        return;
    }
    remember(&game, 0, log(seconds_a));
    remember(&game, game.all, log(seconds_b));
    unsigned own = 0, more = noticeable(&game, 0, game.all);
    do
        own |= more;
    while ((more = play(&game, own, shares)));
}
