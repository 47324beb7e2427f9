sources += files('architecture.c', 'batch.c', 'cpu.c', 'load.c', 'parts.c', 'pool.c', 'topology.c')

openblas = [dependency('openblas', required: false, include_type: 'system')]
modules += {
  'openblas': {'sources': files('openblas.c'), 'dependencies': openblas},
  # Its softmax is ours, and is optimised in every kind of build.
  'openblas-attention': {
    'sources': files('openblas_attention.c'), 'dependencies': openblas, 'c_args': ['-O3', '-ffp-contract=fast'],
  },
}
# oneDNN has no pkg-config file. The distributions build it on GCC's OpenMP, whichever compiler builds this.
onednn = [cc.find_library('dnnl', has_headers: 'dnnl.h', required: false), cc.find_library('gomp', required: false)]
foreach name, source : {
  'onednn': 'onednn.c',
  'onednn-conv': 'onednn_conv.c',
  'onednn-rows': 'onednn_rows.c',
}
  modules += {name: {'sources': files(source, 'onednn_common.c'), 'dependencies': onednn}}
endforeach
subdir('fft')
