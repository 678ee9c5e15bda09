cli11_dep = dependency('CLI11', required: get_option('cli'))
if cli11_dep.found()
  oclpp_command = executable('oclpp',
    'cache.cpp',
    'check.cpp',
    'embed.cpp',
    'info.cpp',
    'main.cpp',
    'trace.cpp',
    'trace_summary.cpp',
    cpp_args: '-DOCLPP_VERSION="@0@"'.format(meson.project_version()),
    objects: library_objects,
    dependencies: [internal_headers_dep, cli11_dep],
    install: true,
  )
  meson.override_find_program('oclpp', oclpp_command)
endif
