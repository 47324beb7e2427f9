version: 1
name: Decoding one token
description: >-
  A language model reads all of its weights for each token, and each sequence's cache of keys and values. State
  `weights` as stored, after any quantisation, and give a measured figure in tokens a second of one sequence.
params:
  weights: 6 GB
  bits: 16 # of a weight
  cache: 0 B # of one sequence
  sequences: 1
  layers: 32
  kernels: 8 # of a layer
  launches: layers*kernels
timing: loop
steps:
  - kernel:
      name: layers
      count: launches
      flops: {tensor.fp16: 2*sequences*(8*weights/bits)/launches}
      read: (weights + sequences*cache)/launches
      precision: fp16
