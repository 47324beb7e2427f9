/* Counting some of the launches, each while no other thread is in the driver. */
#pragma once

#include <cupti.h>
#include <stdbool.h>

void rl_counting_start(bool may_replay);

/* Round every call that may change the device's memory, which must not overlap a counted launch. */
void rl_counting_enter_call(void);
void rl_counting_enter_launch(CUpti_CallbackId id, const CUpti_CallbackData *call);
void rl_counting_leave_call(CUpti_CallbackId id, const CUpti_CallbackData *call, CUresult result);

/* Permanently. `reason` is explained by profile/cuda/notes.c. */
void rl_counting_stop(const char *reason);
void rl_counting_stop_replays(const char *reason);

/* The program has memory that both the host and a kernel can write. */
void rl_counting_note_host_memory(void);

/* Nothing is counted while a stream is being captured into a graph. */
void rl_counting_add_captures(int change);
