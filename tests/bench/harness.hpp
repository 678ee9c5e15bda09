// Comparisons for `./dev bench`. A file adds rows to the table by defining a `bench::Register` at namespace
// scope.
#pragma once

#include <oclpp/oclpp.hpp>

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// What one repeat took.
struct Timing {
    double seconds = 0;
    /// It gave up before the work was done, so `seconds` is a lower bound. It is not repeated.
    bool cut_short = false;
};

/// One way to do a row's work.
struct Contender {
    std::string name;
    /// Does the work once. What it leaves out of its Timing, such as resetting its data, is not counted.
    std::function<Timing()> run;
    /// For a slow contender: at most this many repeats, and no warm-up.
    int max_repeats = 0;
};

/// What oclpp's time must be, against the fastest of the named contenders. Give one of the figures, or
/// none.
struct Target {
    std::vector<std::string> against{"raw C"};
    double time_at_most = 0;
    double speed_at_least = 0;
    double seconds_added_at_most = 0;  ///< To one operation.
};

/// A piece of work, and who competes at it.
struct Row {
    std::string work;
    Target target{};
    double operations = 1;  ///< In one repeat; times are shown for one.
    double bytes = 0;       ///< Moved in one repeat; if given, the rate is shown too.
    int repeats = 31;
    std::string plot{};  ///< The panel of the bandwidth plot in which it is a point, if any.
    /// If given, adjusts the row to the machine just before it runs.
    std::function<void(Row&)> fit{};
    /// Called only if the row is selected; what the contenders hold is freed when the row is done. The first
    /// contender is the one that the target judges. None, if the machine cannot do this work.
    std::function<std::vector<Contender>()> contenders;
};

struct Register {
    explicit Register(Row row);
};

/// The default device's context, which all rows share.
const oclpp::Context& context();

/// The checkout, for rows that read its files: $OCLPP_SOURCE_DIR, or else the current folder.
std::string source_path(const std::string& relative);

class Stopwatch {
public:
    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Times a call of `work`.
Timing timed(auto&& work) {
    const Stopwatch watch;
    work();
    return {.seconds = watch.seconds()};
}

}  // namespace bench
