version: 1
name: Apple M2 Pro GPU
extends: apple-gpu
source: units, clock and caches from philipturner/metal-benchmarks; memory and watts unverified
units: 19
clock: 1398 MHz
watts: 30 W
memory: 16 GiB
memory.bus: 256
memory.rate: 6400 MT/s
l2.size: 512 KiB
l3.size: 24 MiB
