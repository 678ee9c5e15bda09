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
  suite: ['host', 'unsanitized'],
)

test('core_target_110', executable('target_110', 'header_compatibility.cpp',
  cpp_args: '-DCL_TARGET_OPENCL_VERSION=110',
  dependencies: oclpp_dep,
  override_options: test_options,
))
if has_opencl_hpp
  test('header_compatibility', find_program('compiles_silently.sh'),
    args: [files('header_compatibility.cpp'), compile_command],
    suite: ['host', 'unsanitized'],
    timeout: 600,
  )
endif
