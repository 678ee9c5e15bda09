test('core', executable('core_tests',
    'buffer_test.cpp',
    'capabilities_test.cpp',
    'device_test.cpp',
    'element_test.cpp',
    'event_test.cpp',
    'gl_test.cpp',
    'handle_test.cpp',
    'image_test.cpp',
    'info_test.cpp',
    'kernel_test.cpp',
    'program_test.cpp',
    'regions_test.cpp',
    'svm_test.cpp',
    'values_test.cpp',
    'rig.cpp',
    dependencies: [test_support_dep, rapidcheck_dep],
    override_options: test_options,
  ),
  protocol: 'gtest',
  timeout: 600,
)

test('core_coverage', find_program('coverage.py'),
  args: [meson.project_source_root(), meson.global_build_root()],
  suite: 'host',
)

header_settings = {'target_110': ['-DCL_TARGET_OPENCL_VERSION=110']}
if cpp.has_header('CL/opencl.hpp', dependencies: opencl_dep)
  header_settings += {
    'opencl_hpp_first': ['-DOPENCL_HPP_FIRST', '-DCL_HPP_TARGET_OPENCL_VERSION=120', '-DCL_HPP_MINIMUM_OPENCL_VERSION=120'],
    'opencl_hpp_last': ['-DOPENCL_HPP_LAST', '-DCL_HPP_TARGET_OPENCL_VERSION=300'],
  }
endif
foreach name, settings : header_settings
  test('core_' + name, executable(name, 'header_compatibility.cpp',
    cpp_args: settings,
    dependencies: oclpp_dep,
    override_options: test_options + ['werror=true'],
  ))
endforeach
