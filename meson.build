project('oclpp', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'warning_level=3', 'buildtype=release'],
)

cpp = meson.get_compiler('cpp')
# For `override_options`: a subproject otherwise gets the standard of the project that uses it.
cpp20 = meson.is_subproject() ? ['cpp_std=c++20'] : []
subdir('standard/packaging/dependencies')
# With optimisation, g++ 12 sees an overflow in fmt 9's parser of fill characters that cannot happen.
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  add_project_arguments('-Wno-stringop-overflow', language: 'cpp')
endif

library_sources = []
subdir('core')
subdir('standard')

public_includes = include_directories('core/include', 'standard/include')
private_includes = include_directories('standard/src')

subdir('standard/packaging/exports')
# A launch makes several calls inside the library; this and -fno-semantic-interposition keep them direct.
direct_call_args = cpp.get_supported_link_arguments('-Wl,-Bsymbolic-functions')

release = meson.project_version().split('.')
oclpp_lib = library('oclpp', library_sources,
  include_directories: [public_includes, private_includes],
  dependencies: [opencl_dep, threads_dep, private_deps],
  cpp_args: cpp.get_supported_arguments('-fno-semantic-interposition', '-fvisibility-inlines-hidden'),
  link_args: [direct_call_args, export_link_args],
  link_depends: export_map,
  override_options: cpp20,
  version: meson.project_version(),
  # Builders and commands lay out their options in headers, so a release that adds one changes the binary interface.
  soversion: '@0@.@1@'.format(release[0], release[1]),
  install: true,
  install_rpath: installs_loader ? '$ORIGIN' : '',
)
oclpp_dep = declare_dependency(
  link_with: oclpp_lib,
  include_directories: public_includes,
  dependencies: [opencl_dep, threads_dep],
)

# For what calls oclpp::internal, which the library hides: its objects, to be linked in its place.
library_objects = oclpp_lib.extract_all_objects(recursive: false)
internal_headers_dep = declare_dependency(
  include_directories: [private_includes, public_includes],
  dependencies: [opencl_dep, threads_dep, private_deps],
)

subdir('standard/cli')
subdir('standard/packaging')
if get_option('examples')
  subdir('examples')
endif
if get_option('tests')
  subdir('tests')
endif
if get_option('benchmarks')
  subdir('tests/bench')
endif
