description: Transposes a matrix, out of place. The naive kernel writes a whole sector to L2 for each element.
keys: {rows: required, columns: required}
kernel:
  elements: rows*columns
  read: rows*columns*size
  written: rows*columns*size
  l2: rows*columns * (size + tuned*size + (1 - tuned)*32)
  shared-traffic: tuned * 2*rows*columns*size
