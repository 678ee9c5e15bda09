if get_option('default_library') != 'static'
  test('exports', find_program('exports.py'),
    args: [oclpp_lib, whole_library, meson.project_version()],
    suite: ['host', 'unsanitized'],
  )
endif
