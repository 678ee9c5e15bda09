install_subdir('include/oclpp', install_dir: get_option('includedir'))

library_sources += files(
)
