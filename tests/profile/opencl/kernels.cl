/* Kernels whose work is known by arithmetic. N is the side of the matrices. */
#include "weights.h"

kernel void triad(global float *a, global const float *b, global const float *c, float scalar, int count)
{
    const int i = get_global_id(0);
    if (i < count)
        a[i] = b[i] + scalar * c[i];
}

kernel void matmul(global float *c, global const float *a, global const float *b)
{
    const int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += a[row * N + k] * b[k * N + column];
    c[row * N + column] = sum;
}

kernel __attribute__((reqd_work_group_size(8, 8, 1))) void tiled(global float *c, global const float *a,
                                                                 global const float *b)
{
    local float a_tile[8][8], b_tile[8][8];
    const int x = get_local_id(0), y = get_local_id(1);
    const int column = get_group_id(0) * 8 + x, row = get_group_id(1) * get_local_size(1) + y;
    float sum = 0;
    for (int tile = 0; tile < get_num_groups(0); tile++) {
        a_tile[y][x] = a[row * N + tile * 8 + x];
        b_tile[y][x] = b[(tile * 8 + y) * N + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 8; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * N + column] = sum;
}

kernel void stencil(global float *out, global const float *in)
{
    const int x = get_global_id(0), y = get_global_id(1), at = y * N + x;
    if (x > 0 && y > 0 && x < get_global_size(0) - 1 && y < get_global_size(1) - 1)
        out[at] = WEIGHT * (in[at - 1] + in[at + 1] + in[at - N] + in[at + N]);
}

kernel void triangle(global float *out, global const float *in)
{
    const int row = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < row; k++)
        sum += in[k];
    out[row] = sum;
}

kernel void ragged(global float *out, global const float *in, global const int *lengths)
{
    const int row = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < lengths[row]; k++)
        sum += in[k] * in[k];
    out[row] = sum;
}

kernel void vectors(global double2 *values)
{
    const double2 value = values[get_global_id(0)];
    values[get_global_id(0)] = fma(value, value, (double2)dot(value, value)) / value.x;
}

kernel void pixels(global float *out, read_only image2d_t image, sampler_t sampler)
{
    const float4 pixel = read_imagef(image, sampler, (int2)(get_global_id(0), get_global_id(1)));
    out[get_global_id(1) * N + get_global_id(0)] = pixel.x + pixel.y;
}

kernel void drain(global float *out, global int *next, int count)
{
    for (int i; (i = atomic_inc(next)) < count;)
        out[i] *= 3;
}

kernel void pivot(global float *out)
{
    if (get_global_id(0) == 1001)
        for (int k = 0; k < 1000; k++)
            out[1001] = out[1001] / 2 + k;
    out[get_global_id(0)] += 1;
}

kernel void halves(global float *out, global const float8 *in)
{
    const float8 v = in[get_global_id(0)];
    out[get_global_id(0)] = (v.s0 + v.s1 + v.s2 + v.s3) + (v.s4 + v.s5 + v.s6 + v.s7);
}
