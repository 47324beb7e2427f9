version: 1
name: Power spectrum
description: >-
  What decides the speed of re^2 + im^2 on three GeForce cards? The rates are from a forum thread; the size is assumed.
params: {n: 2^20}
timing: loop
steps:
  - power-spectrum: {elements: n}
measured:
  gtx-465: 63.3 GB/s
  9800-gtx-plus: 64.6 GB/s
  8400m-gs: 4.8 GB/s
