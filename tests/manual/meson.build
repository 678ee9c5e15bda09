# Python would leave its compiled modules in the source tree.
python = [find_program('python3'), '-B']

manual_samples = custom_target(input: 'extract.py', output: 'samples.hpp', depfile: 'samples.hpp.d',
  command: [python, '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  depend_files: 'pages.py',
)

# The samples check the text and not the drivers, so one driver is enough.
test('manual', executable('manual_tests', 'manual_test.cpp', manual_samples,
    dependencies: [test_main_dep, oclpp_dep],
    override_options: test_options,
  ),
  depends: [oclpp_command, self_checking_examples],
  protocol: 'gtest',
  suite: 'host',
  timeout: 600,
)
test('manual pages', python[0], args: ['-B', files('pages_test.py'), cpp.cmd_array()], suite: 'host', timeout: 600)
