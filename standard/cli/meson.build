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
    include_directories: private_includes,
    dependencies: [oclpp_dep, private_deps, cli11_dep],
    install: true,
    install_rpath: '$ORIGIN/..' / get_option('libdir'),
  )
  meson.override_find_program('oclpp', oclpp_command)
endif
