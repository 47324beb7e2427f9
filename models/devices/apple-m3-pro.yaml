version: 1
name: Apple M3 Pro GPU
extends: apple-gpu
source: unverified
units: 18
clock: 1380 MHz
watts: 30 W
memory: 18 GiB
memory.bus: 192
memory.rate: 6400 MT/s
l2.size: 512 KiB
l3.size: 12 MiB
