description: The squared magnitude of each complex element.
keys: {elements: required}
kernel: {elements: elements, flops: 3*elements, read: 2*elements*size, written: elements*size}
