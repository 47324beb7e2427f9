/* An instruction that run.py finds in the module's lines by its bytes, to check how often it was counted. */
#pragma once

#define MARKER_BYTES 0x0f, 0x1f, 0x80, 'R', 'O', 'O', 'F' /* a long nop */
#define MARKER "nopl 0x464f4f52(%%rax)\n"
