version: 1
name: Add 25 to every pixel
description: Why is a Quadro K620 no faster than a K600 with far fewer flops? Timed from allocation to free.
params: {side: 1024, n: side^2}
steps:
  - alloc: {bytes: 4*n}
  - upload: {bytes: 4*n, host: pageable}
  - pixel-add: {elements: n}
  - download: {bytes: 4*n, host: pageable}
  - free: {bytes: 4*n}
