version: 1
name: FFTs of 512 points
description: Can a laptop's two GPUs take the same time to four digits? The times are from a forum thread.
params: {points: 20*2^20}
timing: device
steps:
  - fft: {length: 512, batch: points/512}
measured:
  hd-4000: 32.2409 ms
  quadro-k1000m: 32.2368 ms
