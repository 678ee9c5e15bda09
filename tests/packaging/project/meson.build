project('app', 'cpp', default_options: ['cpp_std=c++20'])

oclpp = dependency('oclpp', version: '>=0.1')
scale = custom_target(input: 'kernels/scale.cl', output: '@PLAINNAME@.hpp', depfile: '@PLAINNAME@.hpp.d',
  command: [find_program('oclpp'), 'embed', '@INPUT@', '-o', '@OUTPUT@', '-I', '@CURRENT_SOURCE_DIR@/kernels/include'])
executable('app', 'main.cpp', scale, dependencies: oclpp)
