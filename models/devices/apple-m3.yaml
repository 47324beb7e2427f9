version: 1
name: Apple M3 GPU
extends: apple-gpu
source: unverified
units: 10
clock: 1380 MHz
watts: 15 W
memory: 8 GiB
memory.bus: 128
memory.rate: 6400 MT/s
l2.size: 1536 KiB
l3.size: 8 MiB
