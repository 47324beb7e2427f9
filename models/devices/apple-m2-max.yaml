version: 1
name: Apple M2 Max GPU
extends: apple-gpu
source: units, clock and caches from philipturner/metal-benchmarks; memory and watts unverified
units: 38
clock: 1398 MHz
watts: 60 W
memory: 32 GiB
memory.bus: 512
memory.rate: 6400 MT/s
l2.size: 1 MiB
l3.size: 48 MiB
