trace_command_tests = cli11_dep.found() ? ['trace_command_test.cpp'] : []
async_tests = executable('async_tests',
  'coroutine_test.cpp',
  'enq_async_test.cpp',
  'event_future_test.cpp',
  'future_group_test.cpp',
  'future_test.cpp',
  'pitfalls_test.cpp',
  'timeline_test.cpp',
  'trace_test.cpp',
  'workers_test.cpp',
  trace_command_tests,
  dependencies: test_support_dep,
  override_options: test_options,
)
async_device_suites = 'EnqAsync.*:EventFuture.*:TimePitfall.*:Trace.*'
test('async', async_tests, args: '--gtest_filter=' + async_device_suites, protocol: 'gtest', timeout: 600)
test('async_host', async_tests,
  args: '--gtest_filter=-' + async_device_suites,
  depends: cli11_dep.found() ? [oclpp_command] : [],
  suite: 'host',
  protocol: 'gtest',
  timeout: 600,
)
