# What lets other projects find the library: as a Meson subproject, by pkg-config, and by CMake.
meson.override_dependency('oclpp', oclpp_dep)

import('pkgconfig').generate(oclpp_lib,
  description: 'A C++20 OpenCL host library',
  libraries: [opencl_dep, threads_dep],
)

subdir('cmake')
