# All that roofline needs to build and to draw, for a machine without root:
#   conda env create -f packaging/environment.yml && conda activate roofline && scripts/run devices
name: roofline
channels: [conda-forge, nodefaults]
dependencies:
  - gcc
  - meson
  - ninja
  - pkg-config
  - glib
  - yaml
  - jansson
  - yajl
  - zlib
  - libhwloc
  - libxml2-devel # hwloc's pkg-config file asks for it
  - elfutils
  - liblzma-devel # as does that of elfutils
  - ocl-icd
  - ocl-icd-system # or that loader would see none of the machine's drivers
  - opencl-headers
  - openblas
  - gnuplot
