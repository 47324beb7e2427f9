version: 1
name: Apple M3 Max GPU
extends: apple-gpu
source: unverified
units: 40
clock: 1380 MHz
watts: 60 W
memory: 48 GiB
memory.bus: 512
memory.rate: 6400 MT/s
l2.size: 1 MiB
l3.size: 48 MiB
