name: Generic CPU
type: cpu
clock: 3000 MHz
lanes.fp32: 16
