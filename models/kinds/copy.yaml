description: out[i] = in[i * stride].
keys: {elements: required, stride: 1}
kernel: {elements: elements, read: elements*size, written: elements*size, stride: stride}
