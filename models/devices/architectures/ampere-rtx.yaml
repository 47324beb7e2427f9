version: 1
name: NVIDIA Ampere, GeForce RTX 30
extends: ampere
source: the tables in Wikipedia's article on CUDA
# Half rate with fp32 sums.
lanes.tensor.tf32: 128
lanes.tensor.fp16: 256
lanes.tensor.bf16: 256
