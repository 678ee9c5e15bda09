stb_dep = dependency('stb', include_type: 'system')
picture_dep = declare_dependency(
  link_with: static_library('picture', 'common/read_picture.cpp', 'common/write_picture.cpp', dependencies: stb_dep),
  include_directories: 'common',
)

subdir('blur')
subdir('thumbnails')
mpi_dep = dependency('mpi', language: 'cpp', required: get_option('mpi'), include_type: 'system')
if mpi_dep.found()
  subdir('mpi')
endif
mandelbrot_example = executable('mandelbrot', 'mandelbrot.cpp', dependencies: [oclpp_dep, picture_dep])

# The tests run each of these with no arguments. It checks its own result, and ends with status 0 if that is
# right, or with 77 after saying what the device lacks.
self_checking_examples = []
foreach name : [
  'conjugate_gradient',
  'device_info',
  'event_callbacks',
  'heat',
  'histogram',
  'image_formats',
  'mapping',
  'matrix_product',
  'nbody',
  'pipes',
  'quick_start',
  'quick_start_core',
  'quick_start_objects',
  'svm',
  'threads',
  'timing',
]
  self_checking_examples += executable(name, name + '.cpp', dependencies: [oclpp_dep, picture_dep])
endforeach

# These need other OpenCL libraries, which only the tests ask for, and which sanitizers would report on.
interop_examples = []
if get_option('tests') and get_option('b_sanitize') == 'none'
  subdir('interop')
endif
