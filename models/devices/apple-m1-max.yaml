version: 1
name: Apple M1 Max GPU
extends: apple-gpu
source: units, clock and caches from philipturner/metal-benchmarks; memory and watts unverified
units: 32
clock: 1296 MHz
watts: 50 W
memory: 32 GiB
memory.bus: 512
memory.rate: 6400 MT/s
l2.size: 512 KiB
l3.size: 48 MiB
