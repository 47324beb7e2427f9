/* Convolutions, with the images of backend/routines/conv.h. The weights have their output channel last, so that
 * neighbouring threads read neighbouring ones. The host and the device both compile this.
 *
 * conv         `count` outputs, one for each thread. The parameter after `one` is an RlConvGeometry.
 * conv_tiled   GPUs only. The same as a matmul of `count` pixels by the weights, whose rows of the image are gathered
 *              into shared memory. A block takes a tile of RL_CONV_TILE pixels and output channels of one group. */
#ifndef RL_CONV_H
#define RL_CONV_H

#define RL_CONV_TILE 64
#define RL_CONV_BLOCK_SIDE 16

/* The channels are those of one group. Each pair is [height, width]. */
typedef struct {
    int groups, in_channels, out_channels;
    int input[2], output[2], window[2], stride[2], dilation[2], padding[2];
} RlConvGeometry;

#ifdef BYTES

#ifndef FUNCTION
#include "kernels/workload/element.h"
#define GLOBAL
typedef int64_t Index;
#endif

/* Where the window of an output pixel starts. */
typedef struct {
    Index image;
    int top, left;
} Corner;

RL_EVERYWHERE Corner corner_of(RlConvGeometry g, Index pixel)
{
    Index row = pixel / g.output[1];
    Corner corner = {row / g.output[0], (int)(row % g.output[0]) * g.stride[0] - g.padding[0],
                     (int)(pixel % g.output[1]) * g.stride[1] - g.padding[1]};
    return corner;
}

/* The index of the first channel under one place of that window, or -1 in the padding. */
RL_EVERYWHERE Index under_window(RlConvGeometry g, Corner corner, int row, int column)
{
    int y = corner.top + row * g.dilation[0], x = corner.left + column * g.dilation[1];
    if (y < 0 || y >= g.input[0] || x < 0 || x >= g.input[1])
        return -1;
    return ((corner.image * g.input[0] + y) * g.input[1] + x) * g.groups * g.in_channels;
}

RL_EVERYWHERE Stored convolve_at(RlConvGeometry g, const GLOBAL Stored *image, const GLOBAL Stored *weights,
                                 Index output)
{
    int channels = g.groups * g.out_channels, channel = (int)(output % channels);
    Corner corner = corner_of(g, output / channels);
    image += (Index)(channel / g.out_channels) * g.in_channels;
    weights += channel;
    Value sum = 0;
    for (int row = 0; row < g.window[0]; row++)
        for (int column = 0; column < g.window[1]; column++, weights += (Index)g.in_channels * channels) {
            Index first = under_window(g, corner, row, column);
            if (first != (Index)-1)
                for (int i = 0; i < g.in_channels; i++)
                    sum += load(image[first + i]) * load(weights[(Index)i * channels]);
        }
    return store(sum);
}

#endif
#endif
