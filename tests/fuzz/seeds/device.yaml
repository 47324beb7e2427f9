version: 1
name: Every key
extends: gtx-680
aliases: [one, two]
type: gpu
link: pcie3x8
driver: wddm
ecc: on
clock: 1200 MHz
mode: low
modes: {low: {clock: 600 MHz, units: 4}, high: {}}
figures:
  dram.read: 165 GB/s
  fp32: {value: 3 TFLOP/s, origin: measured, spread: 0.01, theory: 3.1 TFLOP/s, disturbed: true}
curves: {bandwidth: [[4 KiB, 900 GB/s], [4 MiB, 150 GB/s]]}
patterns: {split: 7 GB/s}
notes: {driver: "1.0"}
