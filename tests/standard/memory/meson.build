test('memory', executable('memory_tests',
    'pipe_test.cpp',
    'svm_test.cpp',
    dependencies: test_support_dep,
    override_options: test_options,
  ),
  protocol: 'gtest',
  timeout: 600,
)
