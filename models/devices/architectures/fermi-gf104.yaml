version: 1
name: NVIDIA Fermi, compute capability 2.1
extends: fermi
aliases: [sm_21]
source: fp32 and fp64 rates from TechPowerUp's GPU database; the rest unverified
lanes.fp32: 48
lanes.fp64: 4
l2.width: 16
