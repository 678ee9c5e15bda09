// `oclpp trace`: the time per kernel and per transfer in a file that OCLPP_TRACE wrote.
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "commands.hpp"
#include "trace_summary.hpp"

namespace oclpp::cli {
namespace {

TraceSummary summarize_trace_file(const std::string& path) {
    try {
        std::ifstream input(path, std::ios::binary);
        if (!input) throw std::runtime_error(std::generic_category().message(errno));
        return summarize_trace(input);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("cannot read '{}': {}", path, error.what()));
    }
}

/// The most costly first.
void print_totals(const char* heading, const std::map<std::string, CommandTotals>& table, bool with_bytes) {
    if (table.empty()) return;
    std::vector<std::pair<std::string, CommandTotals>> rows(table.begin(), table.end());
    std::ranges::sort(rows, {}, [](const auto& row) {
        return std::pair(-row.second.microseconds, std::string_view(row.first));
    });
    std::size_t width = 16;
    for (const auto& row : rows) width = std::max(width, std::min<std::size_t>(row.first.size(), 60));

    fmt::print("  {:<{}} {:>9} {:>12} {:>12} {:>12}{}\n", heading, width, "count", "total ms", "mean us",
               "longest us", with_bytes ? fmt::format(" {:>12} {:>8}", "MiB", "GB/s") : "");
    for (const auto& [name, totals] : rows) {
        fmt::print("  {:<{}} {:>9} {:>12.3f} {:>12.1f} {:>12.1f}", name, width, totals.count,
                   totals.microseconds / 1000, totals.microseconds / static_cast<double>(totals.count),
                   totals.longest_microseconds);
        if (with_bytes) {
            fmt::print(" {:>12.3f} {:>8}", totals.bytes / (1 << 20),
                       totals.microseconds > 0
                           ? fmt::format("{:.2f}", totals.bytes / totals.microseconds / 1000)
                           : "-");
        }
        fmt::print("\n");
    }
}

}  // namespace

int trace(const std::string& path) {
    const TraceSummary summary = summarize_trace_file(path);
    for (const auto& [number, device] : summary.devices) {
        fmt::print("device {}: {}\n", number, device.name);
        print_totals("kernel", device.kernels, false);
        print_totals("transfer", device.transfers, true);
        print_totals("other", device.others, false);
    }
    if (summary.devices.empty()) fmt::print("The trace has no commands.\n");
    for (const auto& [outcome, count] : summary.outcomes) fmt::print("{} commands: {}\n", outcome, count);
    if (summary.cut_short) {
        fmt::print(stderr, "oclpp: '{}' is cut short: its program crashed or is still running\n", path);
    }
    return 0;
}

}  // namespace oclpp::cli
