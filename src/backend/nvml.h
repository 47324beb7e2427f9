/* What NVIDIA's management library tells of a card, whichever back end drives it. It only ever reads. */
#pragma once

#include "backend/backend.h"

/* Adds to `status` what is known of the card at a PCI address such as "0000:01:00.0". Without the library, nothing. */
void rl_nvml_status(const char *address, RlStatus *status);
