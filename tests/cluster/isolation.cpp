// Starts commands through isolated.sh.
#include "cluster/isolation.hpp"

#include <csignal>
#include <filesystem>
#include <sstream>

namespace oclpp::test {

std::string run_isolated(const std::string& driver, int servers, const std::vector<std::string>& command,
                         const Environment& environment, int status) {
    const std::string scripts = SCRIPTS_FOLDER;
    std::vector<std::string> whole{scripts + "/on_driver.sh", driver, scripts + "/isolated.sh",
                                   std::to_string(servers)};
    whole.insert(whole.end(), command.begin(), command.end());
    Environment changes{"POCL_DEVICES", "OCLPP_DEVICE"};
    changes.insert(changes.end(), environment.begin(), environment.end());

    const Outcome outcome = Process(whole, changes).wait(150);
    if (outcome.status == 77) {
        [&] { GTEST_SKIP() << outcome.output; }();
    } else if (outcome.status != status) {
        // Indented as the runner expects of a child's own cases.
        std::istringstream lines(outcome.output);
        std::string quoted;
        for (std::string line; std::getline(lines, line);) quoted += "\n  | " + line;
        ADD_FAILURE() << command.front() << " ended with status " << outcome.status << quoted;
    }
    return outcome.output;
}

void run_with_two_servers(Environment environment) {
    const auto* test = testing::UnitTest::GetInstance()->current_test_info();
    environment.emplace_back("OCLPP_TEST_ROLE=client");
    run_isolated("pocl-remote", 2,
                 {std::filesystem::read_symlink("/proc/self/exe"),
                  std::string("--gtest_filter=") + test->test_suite_name() + "." + test->name()},
                 environment);
}

void signal_server(std::size_t index, int signal) {
    const char* const listed = std::getenv("OCLPP_SERVERS");
    std::istringstream ids(listed ? listed : "");
    int id = 0;
    for (std::size_t skipped = 0; skipped <= index; ++skipped) ids >> id;
    ASSERT_TRUE(ids && id > 0) << "this test has no server " << index;
    ASSERT_EQ(kill(id, signal), 0);
}

}  // namespace oclpp::test
