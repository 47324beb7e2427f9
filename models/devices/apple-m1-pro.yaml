version: 1
name: Apple M1 Pro GPU
extends: apple-gpu
source: units, clock and caches from philipturner/metal-benchmarks; memory and watts unverified
units: 16
clock: 1296 MHz
watts: 25 W
memory: 16 GiB
memory.bus: 256
memory.rate: 6400 MT/s
l2.size: 256 KiB
l3.size: 24 MiB
