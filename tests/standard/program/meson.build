command_tests = []
command_test_depends = []
if cli11_dep.found()
  command_test_depends += oclpp_command
  command_tests += ['command_test.cpp', custom_target(input: 'embedded/sum.cl', output: 'sum.cl.hpp', depfile: 'sum.cl.hpp.d',
    command: [oclpp_command, 'embed', '@INPUT@', '-o', '@OUTPUT@', '--name', 'kernels::sum',
              '-I', meson.current_source_dir() / 'embedded/lib'],
  )]
endif

program_tests = executable('program_tests',
  'binaries_test.cpp',
  'build_log_test.cpp',
  'build_test.cpp',
  'cache_test.cpp',
  'condition_test.cpp',
  'defines_test.cpp',
  'disk_cache_test.cpp',
  'flatten_test.cpp',
  'includes_test.cpp',
  'lexer_test.cpp',
  'link_test.cpp',
  command_tests,
  dependencies: test_support_dep,
  override_options: test_options,
)
test('program', program_tests, depends: command_test_depends, protocol: 'gtest', timeout: 600)
