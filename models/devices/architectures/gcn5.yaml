version: 1
name: AMD GCN 5 (Vega)
extends: gcn
aliases: [gfx900, gfx902, gfx909, gfx90c]
source: >-
  rates from TechPowerUp's GPU database; registers, local memory and L1 from ROCm's GPU hardware specifications; the
  rest unverified
ecc.cost: 0
lanes.fp16: 128
