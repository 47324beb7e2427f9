/* One run of gnuplot, without a shell and in a scratch folder, so that a failure leaves earlier files whole. */
#pragma once

#include "core/context.h"
#include "plots/charts/canvas.h"

typedef struct RlGnuplot RlGnuplot;

/* gnuplot takes longer to load than a chart takes to lay out, so start it first. A failure shows when it finishes. */
RlGnuplot *rl_gnuplot_start(const RlContext *context);
void rl_gnuplot_free(RlGnuplot *gnuplot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlGnuplot, rl_gnuplot_free)

/* Hands over the whole script, and does not wait for the drawing. */
void rl_gnuplot_send(RlGnuplot *gnuplot, const GString *script);

/* Each waits for gnuplot. Where it is not installed, the error is RL_ERROR_UNSUPPORTED. */

/* Moves what the script of the chart at `path` wrote into place. */
bool rl_gnuplot_finish_file(RlGnuplot *gnuplot, RlMedium medium, const char *path, GError **error);

/* Returns the chart that the script printed. */
GString *rl_gnuplot_finish_text(RlGnuplot *gnuplot, GError **error);
