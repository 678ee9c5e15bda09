// Starts child processes and collects their output.
#include "support/process.hpp"

#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <thread>

#include "support/files.hpp"

namespace oclpp::test {
namespace {

std::vector<std::string> inherited_environment(const Environment& changes) {
    std::vector<std::string> variables;
    for (char** variable = environ; *variable; ++variable)
        // A child must not write to its parent's report, or run only a shard of its one test.
        if (!std::string_view(*variable).starts_with("GTEST_")) variables.emplace_back(*variable);
    for (const auto& change : changes) {
        const std::string prefix = change.substr(0, change.find('=')) + "=";
        std::erase_if(variables, [&](const auto& variable) { return variable.starts_with(prefix); });
        if (change.starts_with(prefix)) variables.push_back(change);
    }
    return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

}  // namespace

// The output goes to a file rather than a pipe, so that a child never waits for its parent to read.
Process::Process(std::vector<std::string> command, const Environment& environment)
    : output_(memfd_create("output", MFD_CLOEXEC)) {
    auto variables = inherited_environment(environment);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output_, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_, STDERR_FILENO);
    const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr,
                                   null_terminated(command).data(), null_terminated(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        close(output_);
        throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    }
}

Process::~Process() {
    kill();
    if (id_) waitpid(id_, nullptr, 0);
    close(output_);
}

Process Process::this_test(std::string_view role, Environment environment) {
    const auto* test = testing::UnitTest::GetInstance()->current_test_info();
    environment.push_back("OCLPP_TEST_ROLE=" + std::string(role));
    return Process({std::filesystem::read_symlink("/proc/self/exe"),
                    std::string("--gtest_filter=") + test->test_suite_name() + "." + test->name()},
                   environment);
}

Outcome Process::wait(int limit_seconds) {
    if (!id_) throw std::logic_error("the process has been waited for already");
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(limit_seconds);
    int status = 0;
    while (waitpid(id_, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() > deadline) kill();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    id_ = 0;

    std::string output(static_cast<std::size_t>(lseek(output_, 0, SEEK_END)), '\0');
    if (pread(output_, output.data(), output.size(), 0) < 0)
        throw std::system_error(errno, std::generic_category());
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), .output = output};
}

void Process::kill() const {
    if (id_) ::kill(id_, SIGKILL);
}

std::string role() {
    const char* role = std::getenv("OCLPP_TEST_ROLE");
    return role ? role : "";
}

}  // namespace oclpp::test
