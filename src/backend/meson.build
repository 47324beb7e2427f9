sources += files('backend.c', 'find.c', 'info.c')
dependencies += cc.find_library('dl', required: false)
