description: The sum of all elements. The naive kernel adds each 256 in a tree; further launches add up those sums.
keys: {elements: required}
kernel:
  elements: elements
  flops: elements
  read: elements*size
  written: size
  shared-traffic: (1 - tuned) * 4*elements*size
  barriers: (1 - tuned) * 8
  extra-launches: tuned + (1 - tuned) * max(ceil(log2(elements)/8) - 1, 0)
