example_names = []
foreach example : self_checking_examples
  example_names += '"@0@"'.format(example.name())
endforeach

example_tests = executable('example_tests',
  'blur_test.cpp',
  'examples_test.cpp',
  'histogram_test.cpp',
  'interop_test.cpp',
  'mandelbrot_test.cpp',
  'sizes_test.cpp',
  'thumbnails_test.cpp',
  cpp_args: '-DEXAMPLE_NAMES=' + ','.join(example_names),
  dependencies: [test_main_dep, stb_dep],
  override_options: test_options,
)
test('examples', example_tests,
  args: '--gtest_filter=-Interop.*',
  depends: [blur_example, mandelbrot_example, thumbnails_example, self_checking_examples],
  protocol: 'gtest',
  timeout: 600,
)
# Tests of their own, since CPU drivers are slow to build the other libraries' kernels.
foreach name, filter : {'clblast': 'Interop.Clblast*', 'interop': 'Interop.*-*Clblast*'}
  test(name, example_tests,
    args: '--gtest_filter=' + filter,
    depends: interop_examples,
    protocol: 'gtest',
    timeout: 600,
  )
endforeach
