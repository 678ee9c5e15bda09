heat_mpi_example = executable('heat_mpi', 'heat_mpi.cpp',
  # Open MPI's header would otherwise bring in the C++ bindings that MPI 3 dropped.
  cpp_args: '-DOMPI_SKIP_MPICXX',
  include_directories: '../common',
  dependencies: [oclpp_dep, mpi_dep],
)
