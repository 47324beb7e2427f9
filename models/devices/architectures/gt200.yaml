version: 1
name: NVIDIA GT200, compute capability 1.3
extends: gt21x
aliases: [sm_13]
source: fp64 rate from TechPowerUp's GPU database; the rest unverified
lanes.fp64: 1
fp64.cycles: 48
