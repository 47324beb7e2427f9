name: Generic GPU
clock: 1400 MHz
lanes.fp32: 128
