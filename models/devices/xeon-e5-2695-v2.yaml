version: 1
name: Intel Xeon E5-2695 v2
extends: sandy-bridge
source: Intel ARK, product 75281; the all-core clock and l2.size unverified
units: 12
clock: 2.8 GHz
clock.base: 2.4 GHz
watts: 115 W
memory.bus: 256
memory.rate: 1866 MT/s
l2.size: 3 MiB
l3.size: 30 MiB
