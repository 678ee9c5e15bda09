scenario_programs = []
foreach name : [
  'buffer_copy',
  'event_callbacks',
  'executor_devices',
  'executor_tasks',
  'image_ops',
  'quick_start',
  'timed',
]
  scenario_programs += executable('program_' + name, 'programs' / name + '.cpp',
    dependencies: oclpp_dep,
    override_options: test_options,
  )
endforeach

test('scenarios', executable('scenario_tests', 'scenarios_test.cpp',
    dependencies: test_support_dep,
    override_options: test_options,
  ),
  depends: scenario_programs,
  protocol: 'gtest',
  suite: 'multi-device',
  timeout: 600,
)
