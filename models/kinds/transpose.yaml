description: Transposes a matrix, out of place. Each scattered store of the naive kernel takes L2 as long as five sectors.
keys: {rows: required, columns: required}
kernel:
  elements: rows*columns
  read: rows*columns*size
  written: rows*columns*size
  l2: rows*columns * (size + tuned*size + (1 - tuned)*160)
  shared-traffic: tuned * 2*rows*columns*size
