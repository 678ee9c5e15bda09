test_includes = include_directories('..')

# Tests link with the layer to control it; the loader then opens the same copy.
test_driver = shared_library('oclpp_test_driver',
  'driver/calls.cpp',
  'driver/driver_name.cpp',
  'driver/environment.cpp',
  'driver/failed_commands.cpp',
  'driver/faults.cpp',
  'driver/gl.cpp',
  'driver/handles.cpp',
  'driver/intercept.cpp',
  'driver/kept_alive.cpp',
  'driver/pose.cpp',
  include_directories: test_includes,
  dependencies: [opencl_dep, threads_dep, dependency('dl')],
  override_options: test_options,
)

test_data = [import('fs').copyfile('../../docs/drivers.md')]
spirv_clang = find_program('clang-15', required: get_option('spirv'))
spirv_translator = find_program('llvm-spirv-15', required: get_option('spirv'))
if spirv_clang.found() and spirv_translator.found()
  bitcode = custom_target(input: 'add.cl', output: 'add.bc',
    command: [spirv_clang, '-c', '-target', 'spir64', '-cl-std=CL1.2', '-O2', '-emit-llvm', '@INPUT@', '-o', '@OUTPUT@'],
  )
  test_data += custom_target(input: bitcode, output: 'add.spv',
    command: [spirv_translator, '--spirv-max-version=1.0', '@INPUT@', '-o', '@OUTPUT@'],
  )
endif

gtest_deps = [googletest_deps, opencl_dep, threads_dep]
test_main = static_library('test_main',
  'defects.cpp',
  'files.cpp',
  'main.cpp',
  'process.cpp',
  'test.cpp',
  include_directories: test_includes,
  dependencies: gtest_deps,
  override_options: test_options,
)
test_main_dep = declare_dependency(
  link_with: [test_main, test_driver],
  include_directories: test_includes,
  dependencies: gtest_deps,
  sources: test_data,
)

# The library with nothing hidden. An executable takes test_support_dep or oclpp_dep: with both, it would have two
# copies of the library's state.
whole_library = shared_library('oclpp_whole',
  objects: library_objects,
  dependencies: internal_headers_dep,
  link_args: direct_call_args,
  link_language: 'cpp',
)
test_support_dep = declare_dependency(
  link_with: whole_library,
  include_directories: private_includes,
  dependencies: [test_main_dep, internal_headers_dep],
)
rapidcheck_dep = cpp.find_library('rapidcheck', has_headers: 'rapidcheck.h')

test('support', executable('support_tests',
    'tests/driver_test.cpp',
    'tests/harness_test.cpp',
    cpp_args: '-Wno-deprecated-declarations',
    dependencies: test_main_dep,
    override_options: test_options,
  ),
  protocol: 'gtest',
  timeout: 600,
)
test('test runner', find_program('tests/run_tests_test.py'),
  args: executable('misbehaving', 'tests/misbehaving.cpp', dependencies: test_main_dep, override_options: test_options),
  suite: ['host', 'unsanitized'],
)
