version: 1
name: Intel Xeon Phi 7250
extends: knights-landing
source: Intel ARK, product 94035
# With its DDR4. The 16 GiB of on-package memory is about four times as fast.
units: 68
clock: 1.4 GHz
watts: 215 W
memory.bus: 384
memory.rate: 2400 MT/s
l2.size: 34 MiB
