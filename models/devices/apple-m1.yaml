version: 1
name: Apple M1 GPU
extends: apple-gpu
source: units, clock and caches from philipturner/metal-benchmarks; memory and watts unverified
units: 8
clock: 1278 MHz
watts: 10 W
memory: 8 GiB
memory.bus: 128
memory.rate: 4266 MT/s
l2.size: 768 KiB
l3.size: 8 MiB
