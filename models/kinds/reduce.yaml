description: The sum of all elements. The naive kernel adds them in a tree in shared memory.
keys: {elements: required}
kernel:
  elements: elements
  flops: elements
  read: elements*size
  written: size
  shared-traffic: (1 - tuned) * 4*elements*size
