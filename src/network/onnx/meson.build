# The ONNX reader needs nanopb and ONNX's own schema. Without them, all else still builds.
nanopb = cc.find_library('protobuf-nanopb', has_headers: 'pb_decode.h', required: false)
nanopb_generator = find_program('nanopb_generator', 'nanopb_generator.py', required: false)
onnx_schema = ''
foreach prefix : ['/usr', '/usr/local', get_option('prefix')]
  if import('fs').is_file(prefix / 'include/onnx/onnx.proto')
    onnx_schema = prefix / 'include/onnx/onnx.proto'
  endif
endforeach

reads_onnx = nanopb.found() and nanopb_generator.found() and onnx_schema != ''
if reads_onnx
  onnx_descriptors = custom_target(
    'onnx-schema', input: [onnx_schema, 'onnx.options'], output: ['onnx.pb.c', 'onnx.pb.h'],
    command: [find_program('compile-schema'), nanopb_generator.full_path(), '@INPUT@', '@OUTDIR@'],
  )
  objects += static_library('onnx', 'decoder.c', 'read.c', onnx_descriptors, include_directories: includes,
                            dependencies: [glib, nanopb])
  dependencies += nanopb
  # Both become part of the program, so their licences go with it.
  foreach name, package : {'nanopb': 'libnanopb-dev', 'onnx': 'libonnx-dev'}
    licence = '/usr/share/doc' / package / 'copyright'
    if import('fs').is_file(licence)
      install_data(licence, rename: name, install_dir: licence_dir)
    else
      warning('found no licence for', name, 'to install; add it before you pass this build on')
    endif
  endforeach
else
  sources += files('absent.c')
endif
