version: 1
name: Intel Xeon E5-2680 v4
extends: haswell
source: Intel ARK, product 91754; the all-core clock and l2.size unverified
units: 14
clock: 2.8 GHz
clock.base: 2.4 GHz
watts: 120 W
memory.bus: 256
memory.rate: 2400 MT/s
l2.size: 3584 KiB
l3.size: 35 MiB
