subdir('async')
subdir('memory')
subdir('program')
subdir('transfer')

test('standard', executable('standard_tests',
    'device/context_test.cpp',
    'device/device_test.cpp',
    'device/selection_test.cpp',
    'event/event_test.cpp',
    'event/failure_test.cpp',
    'event/graph_test.cpp',
    'pro_que_test.cpp',
    'queue/queue_test.cpp',
    'submit_test.cpp',
    dependencies: [test_support_dep, rapidcheck_dep],
    override_options: test_options,
  ),
  protocol: 'gtest',
  suite: 'multi-device',
  timeout: 600,
)
subdir('kernel')
