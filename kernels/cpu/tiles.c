/* The `tensor` kernel of kernels/tensor/pipes.cl on AMX, where a thread is a team. The functions are NULL if the
 * compiler is too old. */
#include "kernels/cpu/tiles.h"

#if defined(__AMX_BF16__) && defined(__AMX_INT8__)

#include "kernels/probe.h"

#include <immintrin.h>

enum {
    TILES = 8,
    SUMS = 4, /* the first tiles; a product's latency is that of three or four */
    TILE_WORDS = RL_TILE_ROWS * RL_TILE_ROW_BYTES / 4,
};

/* The operand of LDTILECFG. */
typedef struct {
    uint8_t palette, start_row, reserved[14];
    uint16_t row_bytes[16];
    uint8_t rows[16];
} TileShapes;

/* GCC's intrinsics for these do not say which memory they touch, and on Windows do not assemble. */
#define LOAD_SHAPES(shapes) __asm__ volatile("ldtilecfg %0" : : "m"(shapes))
#define MOVE_ROWS(instruction, rows) \
    __asm__ volatile(instruction : : "r"(rows), "r"((size_t)RL_TILE_ROW_BYTES) : "memory")
#define LOAD_TILE(tile, rows) MOVE_ROWS("tileloadd (%0,%1,1), %%tmm" #tile, rows)
#define STORE_TILE(tile, rows) MOVE_ROWS("tilestored %%tmm" #tile ", (%0,%1,1)", rows)

/* TDPFP16PS, which assemblers before 2023 lack. */
#define MULTIPLY_FP16(sums, left, right) \
    __asm__ volatile(".byte 0xC4, 0xE2, (15 - " #right ") * 8 + 3, 0x5C, 0xC0 + " #sums " * 8 + " #left)

static void load_tiles(const RlCpuWork *work, uint32_t ones)
{
    TileShapes shapes = {.palette = 1};
    for (int tile = 0; tile < TILES; tile++) {
        shapes.row_bytes[tile] = RL_TILE_ROW_BYTES;
        shapes.rows[tile] = RL_TILE_ROWS;
    }
    const uint32_t *random = work->arguments[RL_ARGUMENT_A].pointer;
    uint32_t operands[2][TILE_WORDS];
    for (int i = 0; i < 2 * TILE_WORDS; i++)
        operands[i / TILE_WORDS][i % TILE_WORDS] = ones ^ (random[i] & work->arguments[RL_ARGUMENT_PARAMETER].u32);
    LOAD_SHAPES(shapes); /* which zeroes every tile */
    LOAD_TILE(4, operands[0]);
    LOAD_TILE(5, operands[1]);
}

/* It releases the tiles, since a thread that holds them is slower to switch and keeps its core from sleeping deeply. */
static void report_sums(const RlCpuWork *work, bool are_integers)
{
    uint32_t sums[SUMS][TILE_WORDS] = {0};
    STORE_TILE(0, sums[0]);
    STORE_TILE(1, sums[1]);
    STORE_TILE(2, sums[2]);
    STORE_TILE(3, sums[3]);
    _tile_release();
    float total = 0;
    for (int i = 0; i < SUMS * TILE_WORDS; i++) {
        uint32_t word = sums[i / TILE_WORDS][i % TILE_WORDS];
        total += are_integers ? (float)(int32_t)word : rl_bits_float(word);
    }
    uint32_t *out = work->arguments[RL_ARGUMENT_OUT].pointer;
    out[work->thread] = rl_float_bits(total);
}

#define DEFINE_TILES(name, MULTIPLY, ones, are_integers)                                                         \
    static void name(const RlCpuWork *work)                                                                      \
    {                                                                                                            \
        load_tiles(work, ones);                                                                                  \
        for (uint64_t left = (uint64_t)work->arguments[RL_ARGUMENT_ROUNDS].u32 * (RL_TENSOR_STEPS / SUMS); left; \
             left--) {                                                                                           \
            MULTIPLY(0, 4, 5);                                                                                   \
            MULTIPLY(1, 4, 5);                                                                                   \
            MULTIPLY(2, 4, 5);                                                                                   \
            MULTIPLY(3, 4, 5);                                                                                   \
        }                                                                                                        \
        report_sums(work, are_integers);                                                                         \
    }

DEFINE_TILES(multiply_fp16, MULTIPLY_FP16, RL_ONES_FP16, false)
DEFINE_TILES(multiply_bf16, _tile_dpbf16ps, RL_ONES_BF16, false)
DEFINE_TILES(multiply_int8, _tile_dpbssd, RL_ONES_INT8, true)

#else
#define multiply_fp16 NULL
#define multiply_bf16 NULL
#define multiply_int8 NULL
#endif

RlCpuFunction *const rl_tiles_fp16 = multiply_fp16;
RlCpuFunction *const rl_tiles_bf16 = multiply_bf16;
RlCpuFunction *const rl_tiles_int8 = multiply_int8;
