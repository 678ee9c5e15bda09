example_names = []
foreach example : self_checking_examples
  example_names += '"@0@"'.format(example.name())
endforeach

test('examples', executable('example_tests',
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
  ),
  depends: [blur_example, mandelbrot_example, thumbnails_example, self_checking_examples, interop_examples],
  protocol: 'gtest',
  timeout: 600,
)
