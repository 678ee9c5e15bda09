// Whatever listens on a port runs through these, in a network namespace of its own.
#pragma once

#include "support/test.hpp"

/// Runs the rest of the test in a new process, beside two PoCL-Remote servers whose devices it sees. The
/// arguments change its environment.
#define CONTINUE_WITH_TWO_SERVERS(...) \
    if (::oclpp::test::role().empty()) return ::oclpp::test::run_with_two_servers({__VA_ARGS__})

namespace oclpp::test {

/// Runs `command` on `driver` beside so many servers, and gives its output. It must end with `status`. Skips
/// the test where no namespace can be made.
std::string run_isolated(const std::string& driver, int servers, const std::vector<std::string>& command,
                         const Environment& environment = {}, int status = 0);

void run_with_two_servers(Environment environment);

/// Sends a signal to one of this test's servers.
void signal_server(std::size_t index, int signal);

}  // namespace oclpp::test
