version: 1
name: NVIDIA Turing, GeForce RTX 20
extends: turing
source: the tables in Wikipedia's article on CUDA
# Half rate with fp32 sums.
lanes.tensor.fp16: 256
