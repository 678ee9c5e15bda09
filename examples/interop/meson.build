# Each is built if its library is installed, as `./dev test` sees to.
clblast_dep = dependency('clblast', required: false)
if clblast_dep.found()
  interop_examples += executable('with_clblast', 'with_clblast.cpp',
    include_directories: '../common',
    dependencies: [oclpp_dep, clblast_dep],
  )
endif
if cpp.has_header('boost/compute/version.hpp')
  interop_examples += executable('with_boost_compute', 'with_boost_compute.cpp',
    dependencies: oclpp_dep,
    override_options: ['optimization=0'],  # Its templates are slow to compile even so.
  )
endif
if has_opencl_hpp
  interop_examples += executable('with_opencl_hpp', 'with_opencl_hpp.cpp', dependencies: oclpp_dep)
endif
