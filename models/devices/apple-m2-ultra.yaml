version: 1
name: Apple M2 Ultra GPU
extends: apple-gpu
source: unverified
units: 76
clock: 1398 MHz
watts: 120 W
memory: 64 GiB
memory.bus: 1024
memory.rate: 6400 MT/s
l2.size: 2 MiB
l3.size: 96 MiB
