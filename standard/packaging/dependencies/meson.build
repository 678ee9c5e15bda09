# Takes each dependency from the system, or else builds the wrap of it that subprojects/ pins.
#
# Meson 1.0 does not fall back by itself on a wrap that CMake builds, so this does, and heeds the same options.
cmake = import('cmake')
threads_dep = dependency('threads')
json_dep = dependency('nlohmann_json', include_type: 'system')

wraps = {'OpenCL': 'OpenCL-ICD-Loader', 'fmt': 'fmt', 'libxxhash': 'xxHash'}
if not get_option('cli').disabled()
  wraps += {'CLI11': 'CLI11'}
endif
if get_option('tests')
  wraps += {'gtest': 'googletest', 'gmock': 'googletest'}
endif
cmake_targets = {'libxxhash': 'xxhash'}
cmake_defines = {
  'OpenCL-ICD-Loader': {'BUILD_SHARED_LIBS': true, 'ENABLE_OPENCL_LAYERINFO': false},
  'fmt': {'FMT_DOC': false, 'FMT_INSTALL': false, 'FMT_TEST': false},
  'xxHash': {'XXHASH_BUILD_XXHSUM': false},
  'CLI11': {'CLI11_BUILD_DOCS': false, 'CLI11_BUILD_EXAMPLES': false},
  'googletest': {'INSTALL_GTEST': false},
}
common_defines = {'BUILD_SHARED_LIBS': false, 'BUILD_TESTING': false, 'CMAKE_POSITION_INDEPENDENT_CODE': true}

found = {}
built_from_wraps = []
foreach name, wrap : wraps
  required = name != 'CLI11' or get_option('cli').enabled()
  forced = get_option('force_fallback_for')
  is_forced = get_option('wrap_mode') == 'forcefallback' or name in forced or wrap in forced
  if not is_forced
    may_build = get_option('wrap_mode') != 'nofallback'
    found += {name: dependency(name, required: required and not may_build, allow_fallback: false)}
    if found[name].found() or not may_build
      continue
    endif
  endif

  found += {name: dependency('', required: false)}
  if not find_program('cmake', required: false, native: true).found()
    assert(not required, f'@name@ was not found. Install its development package, or CMake so that it can be built.')
    continue
  endif
  options = cmake.subproject_options()
  options.add_cmake_defines(common_defines + cmake_defines[wrap])
  options.set_override_option('unity', 'off')
  options.set_override_option('werror', 'false')
  # The others become part of what is linked with them.
  options.set_install(name == 'OpenCL')

  if name == 'OpenCL'
    # The loader needs the headers of its own release, whatever the system has.
    header_options = cmake.subproject_options()
    header_options.add_cmake_defines(common_defines)
    headers = cmake.subproject('OpenCL-Headers', options: header_options)
    # A project that has oclpp as a subproject gets the wraps' sources beside it.
    headers_dir = meson.project_source_root() / 'subprojects/OpenCL-Headers-2024.10.24'
    if not import('fs').is_dir(headers_dir)
      headers_dir = import('fs').parent(meson.project_source_root()) / import('fs').name(headers_dir)
    endif
    options.add_cmake_defines({'OPENCL_ICD_LOADER_HEADERS_DIR': headers_dir})
    # Meson drops a CMake project's include folders that lie in another subproject.
    options.append_compile_args('c', '-I' + headers_dir)
    install_subdir(headers_dir / 'CL', install_dir: get_option('includedir'))
  endif

  project = cmake.subproject(wrap, options: options, required: required)
  if project.found()
    built = project.dependency(cmake_targets.get(name, name), include_type: 'system')
    if name == 'OpenCL'
      built = declare_dependency(
        link_with: project.target('OpenCL'),
        dependencies: headers.dependency('Headers', include_type: 'system'),
      )
    endif
    found += {name: built}
    built_from_wraps += name
  endif
endforeach

opencl_dep = found['OpenCL']
installs_loader = 'OpenCL' in built_from_wraps
fmt_dep = found['fmt']
private_deps = [fmt_dep, found['libxxhash'], json_dep]
cli11_dep = found.get('CLI11', dependency('', required: false))
if get_option('tests')
  googletest_deps = [found['gtest'], found['gmock']]
endif
if get_option('tests') or get_option('examples')
  # The system's opencl.hpp belongs with the system's C headers.
  has_opencl_hpp = not installs_loader and cpp.has_header('CL/opencl.hpp', dependencies: opencl_dep)
endif
