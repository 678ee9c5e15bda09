# Boost.Compute is headers only, which dependency('boost') does not always find by themselves.
cpp.has_header('boost/compute/core.hpp', required: true)
executable('bench',
  'harness.cpp',
  'table.cpp',
  'plot.cpp',
  'transfer_bench.cpp',
  'pool_bench.cpp',
  'launch_bench.cpp',
  'arguments_bench.cpp',
  'executor_bench.cpp',
  'future_bench.cpp',
  'stream_bench.cpp',
  'soak_bench.cpp',
  '../executor/soak/workload.cpp',
  'compile_bench.cpp',
  'start_bench.cpp',
  include_directories: include_directories('..'),
  # Boost.Compute and raw C call functions that OpenCL has since deprecated.
  cpp_args: '-Wno-deprecated-declarations',
  dependencies: [oclpp_dep, fmt_dep, dependency('benchmark')],
)
executable('start_blur', 'programs/start_blur.cpp',
  include_directories: include_directories('../../examples'),
  dependencies: oclpp_dep,
)
