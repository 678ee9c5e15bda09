// The compiled parts of the project's assertions.
#include "support/test.hpp"

#include <iostream>
#include <sstream>

namespace oclpp::test {
namespace {

/// Prints a child's output behind a mark, by which run_tests.py tells it from this process's own.
void show(const Outcome& outcome) {
    std::istringstream lines(outcome.output);
    for (std::string line; std::getline(lines, line);) std::cout << "  | " << line << '\n';
}

}  // namespace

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
    show(outcome);
    ASSERT_EQ(outcome.status, 0) << "the test failed in the fresh process";
    constexpr std::string_view skip_marker = ": Skipped\n";
    if (const auto skip = outcome.output.find(skip_marker); skip != std::string::npos) {
        const auto reason = skip + skip_marker.size();
        GTEST_SKIP() << outcome.output.substr(reason, outcome.output.find('\n', reason) - reason);
    }
}

void expect_program_passes(std::string_view program, const std::vector<std::string>& args) {
    const ScratchFolder folder;
    std::vector<std::string> command{"env", "-C", folder.path(), build_path(program)};
    command.insert(command.end(), args.begin(), args.end());
    const Outcome outcome =
        Process(command, {"OCLPP_TEST_REPORT=" + folder / "report", "OCLGRIND_CHECK_API=1"}).wait();
    if (outcome.status == 77) GTEST_SKIP() << outcome.output;
    show(outcome);
    ASSERT_EQ(outcome.status, 0);
    EXPECT_EQ(read_file(folder / "report"), "");
    EXPECT_EQ(outcome.output.find("Oclgrind - "), std::string::npos);
}

}  // namespace oclpp::test
