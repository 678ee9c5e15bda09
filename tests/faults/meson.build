# A sanitizer brings its own operator delete, and must be the first library in the process.
if get_option('b_sanitize') == 'none'
  fault_guard = shared_module('oclpp_fault_guard', 'guard.cpp',
    include_directories: test_includes,
    link_with: test_driver,
    dependencies: [oclpp_dep, dependency('dl')],
    override_options: test_options,
  )
  test('faults', find_program('sweep.py'),
    args: [meson.project_build_root(), '--sample', '4'],
    depends: fault_guard,
    suite: 'host',
    timeout: 600,
  )

  # These leave objects alive on purpose, which a sanitizer would report.
  test('exit', executable('exit_tests', 'exit_test.cpp', dependencies: test_support_dep, override_options: test_options),
    protocol: 'gtest',
    timeout: 600,
  )
endif
test('fault verdicts', find_program('verdict_test.py'), suite: ['host', 'unsanitized'])
