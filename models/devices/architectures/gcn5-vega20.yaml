version: 1
name: AMD GCN 5.1 (Vega 20)
extends: gcn5
aliases: [gfx906]
source: >-
  rates from TechPowerUp's GPU database; registers, local memory and L1 from ROCm's GPU hardware specifications; the
  rest unverified
link: pcie4x16
lanes.fp64: 32
lanes.int8: 256
fp64.cycles: 8
