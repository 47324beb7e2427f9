version: 1
name: FFT of 4096 points
description: Why did one FFT take 50 times as long on a Tegra K1 as on a GTX 680? The times are from a forum thread.
params: {batch: 1}
steps:
  - fft: {length: 4096, batch: batch}
measured:
  tegra-k1: [10 ms, 50 ms]
  gtx-680: 0.2 ms
