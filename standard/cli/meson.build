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
    override_options: cpp20,
    # A project that has oclpp as a subproject builds the command only if it runs it.
    build_by_default: not meson.is_subproject(),
    install: not meson.is_subproject(),
    install_rpath: installs_loader ? '$ORIGIN/..' / get_option('libdir') : '',
  )
  meson.override_find_program('oclpp', oclpp_command)
endif
