description: a[i] = b[i] + s * c[i].
keys: {elements: required}
kernel: {elements: elements, flops: 2*elements, read: 2*elements*size, written: elements*size}
