version: 1
name: Apple M1 Ultra GPU
extends: apple-gpu
source: units, clock and caches from philipturner/metal-benchmarks; memory and watts unverified
units: 64
clock: 1296 MHz
watts: 100 W
memory: 64 GiB
memory.bus: 1024
memory.rate: 6400 MT/s
l2.size: 1 MiB
l3.size: 96 MiB
