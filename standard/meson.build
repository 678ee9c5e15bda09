install_subdir('include/oclpp', install_dir: get_option('includedir'))

library_sources += files(
  'src/program/lexer.cpp',
)
