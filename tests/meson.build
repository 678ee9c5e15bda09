# For `override_options`: tests are compiled far more often than they run long.
test_options = ['optimization=0']
# For scripts that compile a file against the public headers.
compile_command = [
  cpp.cmd_array(),
  '-I' + meson.project_source_root() / 'core/include',
  '-I' + meson.project_source_root() / 'standard/include',
]

test('layers', find_program('layers_test.py'), suite: ['host', 'unsanitized'])

subdir('support')
subdir('core')
subdir('standard')
subdir('executor')
subdir('scenarios')
subdir('packaging')
if get_option('examples')
  subdir('examples')
  if cli11_dep.found()
    subdir('manual')
  endif
endif
if get_option('cluster_tests')
  subdir('cluster')
endif
subdir('faults')
