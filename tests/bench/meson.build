executable('bench',
  'harness.cpp',
  'table.cpp',
  'launch_bench.cpp',
  'future_bench.cpp',
  'compile_bench.cpp',
  'start_bench.cpp',
  # Boost.Compute and raw C call functions that OpenCL has since deprecated.
  cpp_args: '-Wno-deprecated-declarations',
  dependencies: [oclpp_dep, fmt_dep, dependency('benchmark'), dependency('boost', include_type: 'system')],
)
executable('start_blur', 'programs/start_blur.cpp',
  include_directories: include_directories('../../examples'),
  dependencies: oclpp_dep,
)
