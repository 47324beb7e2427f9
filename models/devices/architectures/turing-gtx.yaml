version: 1
name: NVIDIA Turing without tensor cores
extends: turing
source: the tables in Wikipedia's article on CUDA
lanes.tensor.fp16: 0
lanes.tensor.int8: 0
