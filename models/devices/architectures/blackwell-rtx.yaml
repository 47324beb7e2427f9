version: 1
name: NVIDIA Blackwell, GeForce RTX 50
extends: blackwell
source: the tables in Wikipedia's article on CUDA
# Half rate with fp32 sums.
lanes.tensor.tf32: 128
lanes.tensor.fp16: 256
lanes.tensor.bf16: 256
lanes.tensor.fp8: 512
