cluster_sources = files('isolation.cpp', 'lost_link_test.cpp', 'remote_test.cpp')
cluster_programs = scenario_programs
if get_option('examples') and mpi_dep.found()
  cluster_sources += files('mpi_test.cpp')
  cluster_programs += heat_mpi_example
endif

# The cases choose their own drivers, so they run once.
test('cluster', executable('cluster_tests', cluster_sources,
    cpp_args: '-DSCRIPTS_FOLDER="@0@"'.format(meson.project_source_root() / 'tests/support/scripts'),
    dependencies: test_support_dep,
    override_options: test_options,
  ),
  depends: cluster_programs,
  protocol: 'gtest',
  suite: 'host',
  timeout: 600,
)

executable('measure', 'measure.cpp', dependencies: [oclpp_dep, fmt_dep], build_by_default: false)
