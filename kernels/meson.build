# embed.process('peak.cl') gives the header "peak.cl.h", which defines the text `peak_cl`.
embed = generator(find_program('embed'), arguments: '@INPUT@', output: '@PLAINNAME@.h', capture: true)

# What a back-end module links to compile kernels.
kernel_text_sources = [files('kernel.c'), embed.process('prelude.cl', 'constants.h', 'words.h')]

sources += kernel_text_sources
sources += [
  files('probe.c'),
  files('tensor/tensor.c'),
  embed.process('tensor/builtin.cl', 'tensor/mma.cl', 'tensor/pipes.cl', 'tensor/tcgen05.cl', 'tensor/wgmma.cl'),
  embed.process('counter.cl', 'instructions.cl', 'pattern.cl', 'peak.cl', 'shared.cl', 'bandwidth.cl', 'walk.cl'),
]
