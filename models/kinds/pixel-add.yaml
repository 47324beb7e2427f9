description: Adds a constant to every pixel, in place.
precision: int32
keys: {elements: required}
kernel: {elements: elements, flops: elements, read: elements*size, written: elements*size, footprint: elements*size}
