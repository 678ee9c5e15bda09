// Reads a trace, a record at a time, into totals per device and command.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>

namespace oclpp::cli {

struct CommandTotals {
    std::uint64_t count = 0;
    double microseconds = 0;
    double longest_microseconds = 0;
    double bytes = 0;
};

struct DeviceTotals {
    std::string name;
    std::map<std::string, CommandTotals> kernels;
    std::map<std::string, CommandTotals> transfers;
    std::map<std::string, CommandTotals> others;
};

struct TraceSummary {
    std::map<int, DeviceTotals> devices;
    /// How many commands have no duration, by the reason.
    std::map<std::string, std::uint64_t> outcomes;
    /// The file ends early, as after a crash; the totals are those of its whole records.
    bool cut_short = false;
};

/// Throws a `std::runtime_error` that says what is wrong with the input, and where.
TraceSummary summarize_trace(std::istream& input);

}  // namespace oclpp::cli
