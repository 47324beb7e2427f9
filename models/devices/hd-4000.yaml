version: 1
name: Intel HD Graphics 4000
extends: gen7
source: TechPowerUp's GPU database, entry c1282; clock, clock.base, memory.bus, memory.rate and watts unverified
# As in the Core i7-3840QM, whose memory and power it shares. Other processors stop at 1050 to 1350 MHz.
units: 2
clock: 1300 MHz
clock.base: 650 MHz
watts: 45 W
memory.bus: 128
memory.rate: 1600 MT/s
