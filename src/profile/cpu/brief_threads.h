/* A thread that ends before its first sample has its work counted, but its time lies at the function it started in. */
#pragma once

#include "profile/cpu/program.h"

/* Moves such times to where other brief threads were seen. Call it once, when the program has ended. */
void rl_cpu_place_brief_threads(const RlCpuProgram *program);
