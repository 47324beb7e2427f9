version: 1
name: NVIDIA Kepler, compute capability 3.7
extends: kepler-gk110
aliases: [sm_37]
source: fp32 and fp64 rates from TechPowerUp's GPU database; the rest unverified
registers: 131072
shared.size: 112 KiB
