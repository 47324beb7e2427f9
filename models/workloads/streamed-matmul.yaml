version: 1
name: Tiled matrix products with their copies
description: Why does a Tesla M2050 overtake a faster GTX 480 once the work is split over streams?
params: {side: 512, products: 16, matrix: 4*side^2}
streams: 1
steps:
  - upload: {bytes: 2*matrix*products, host: pinned}
  - matmul: {m: side, n: side, k: side, batch: products, implementation: tiled, tile: 16}
  - download: {bytes: matrix*products, host: pinned}
