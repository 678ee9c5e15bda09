// Child processes: other programs, or the current test again.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/driver.hpp"

namespace oclpp::test {

/// Changes to the inherited environment: "NAME=value" sets a variable, and "NAME" removes one.
using Environment = std::vector<std::string>;

struct Outcome {
    int status = 0;      ///< The exit status, or 128 plus the signal that ended the process.
    std::string output;  ///< Standard output and standard error, interleaved.
};

/// A running child, killed at the end of the scope unless it has been waited for.
class Process : Immovable {
public:
    explicit Process(std::vector<std::string> command, const Environment& environment = {});
    ~Process();
    /// The current test alone, in a new process in which `role()` gives `role`.
    static Process this_test(std::string_view role, Environment environment = {});

    /// Waits for the end. A child that outlasts the limit is killed.
    Outcome wait(int limit_seconds = 100);
    void kill() const;

private:
    int id_ = 0;
    int output_ = -1;
};

/// What `Process::this_test` was given; empty in the first process.
std::string role();

}  // namespace oclpp::test
