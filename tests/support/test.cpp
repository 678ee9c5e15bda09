// The compiled parts of the project's assertions.
#include "support/test.hpp"

namespace oclpp::test {

testing::AssertionResult error_matches(cl_int status, std::string_view message, cl_int expected_status,
                                       std::initializer_list<std::string_view> parts) {
    if (status != expected_status)
        return testing::AssertionFailure()
               << "the status is " << status << ", not " << expected_status << ": " << message;
    for (const auto part : parts)
        if (message.find(part) == std::string_view::npos)
            return testing::AssertionFailure() << "\"" << part << "\" is not in the message: " << message;
    return testing::AssertionSuccess();
}

void run_in_fresh_process(const Environment& environment) {
    const Outcome outcome = Process::this_test("fresh", environment).wait();
    // Indented, so that whatever reads this process's output does not count the test twice.
    std::string quoted = "  | ";
    for (const char c : outcome.output) quoted += c == '\n' ? "\n  | " : std::string(1, c);

    ASSERT_EQ(outcome.status, 0) << "in the fresh process:\n" << quoted;
    constexpr std::string_view skip_marker = ": Skipped\n";
    if (const auto skip = outcome.output.find(skip_marker); skip != std::string::npos) {
        const auto reason = skip + skip_marker.size();
        GTEST_SKIP() << outcome.output.substr(reason, outcome.output.find('\n', reason) - reason);
    }
}

}  // namespace oclpp::test
