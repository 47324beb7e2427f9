version: 1
name: Power spectrum, summed and copied back
description: Why was Windows XP faster than Windows 7 once results were copied back? The sizes are assumed.
params: {n: 2^20, length: 64}
steps:
  - power-spectrum: {elements: n}
  - reduce: {name: sum and maximum, elements: n}
  - download: {bytes: 12*n/length, host: pageable}
