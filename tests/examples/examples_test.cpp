// Runs each example that checks its own result.
#include "support/test.hpp"

namespace examples_test {
using namespace oclpp::test;

struct Example : testing::TestWithParam<std::string> {};

TEST_P(Example, GetsTheRightResult) {
    if (GetParam() == "threads") SKIP_ON_DEFECT("one_host_thread");
    expect_program_passes("examples/" + GetParam());
}

INSTANTIATE_TEST_SUITE_P(Each, Example, testing::Values(EXAMPLE_NAMES),
                         [](const auto& test) { return test.param; });

}  // namespace examples_test
