/* Finds what ran during each sample. Samples and spans arrive late and out of step, so it holds the latest of each, in
 * bounded memory. Private to this folder. */
#pragma once

#include "profile/sampling/readings.h"
#include "profile/sampling/summary.h"

typedef struct RlAligner RlAligner;

/* Its findings go to `readings`. */
RlAligner *rl_aligner_new(RlReadings *readings);
void rl_aligner_free(RlAligner *aligner);

void rl_aligner_add_span(RlAligner *aligner, RlSpan span);

/* One whose times make no sense is ignored. */
void rl_aligner_add_sample(RlAligner *aligner, const RlSample *sample);

/* Passes on all that it holds. */
void rl_aligner_finish(RlAligner *aligner);

RlSamplingSummary rl_aligner_summary(const RlAligner *aligner);
