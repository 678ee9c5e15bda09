# The files of find_package(oclpp). They are plain templates, so that building oclpp does not need CMake.
cmake_dir = get_option('libdir') / 'cmake/oclpp'
system_libraries = []
foreach name, file_name : {'fmt': 'fmt', 'libxxhash': 'xxhash'}
  if name not in built_from_wraps
    system_libraries += file_name
  endif
endforeach

cmake_values = {
  'VERSION': meson.project_version(),
  'MAJOR_VERSION': release[0],
  'POINTER_BYTES': cpp.sizeof('void*'),
  'CMAKE_DIR': get_option('prefix') / cmake_dir,
  'BIN_DIR': get_option('prefix') / get_option('bindir'),
  'INCLUDE_DIR': get_option('prefix') / get_option('includedir'),
  'DEFAULT_LIBRARY': get_option('default_library'),
  'FILE_NAME': import('fs').name(oclpp_lib.full_path()),
  'SYSTEM_LIBRARIES': ' '.join(system_libraries),
}
foreach template : ['oclpp-config.cmake.in', 'oclpp-config-version.cmake.in']
  configure_file(input: template, output: '@BASENAME@', configuration: cmake_values, install_dir: cmake_dir)
endforeach
install_data('oclpp-embed.cmake', install_dir: cmake_dir)
