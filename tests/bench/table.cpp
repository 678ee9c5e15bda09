// Turns repeats into ratios, and prints them.
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>

namespace bench {
namespace {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The median of the ratios of neighbouring repeats, which a change in the machine's speed hardly moves.
double time_ratio(const Samples& samples, const Samples& baseline) {
    std::vector<double> ratios(std::min(samples.seconds.size(), baseline.seconds.size()));
    std::ranges::transform(samples.seconds, baseline.seconds, ratios.begin(), std::divides());
    return median(ratios);
}

const Samples& baseline_of(const Row& row, const std::vector<Samples>& contenders) {
    const Samples* fastest = nullptr;
    for (const auto& samples : contenders)
        if (std::ranges::count(row.target.against, samples.name) > 0 &&
            (!fastest || samples.median_seconds() < fastest->median_seconds()))
            fastest = &samples;
    if (!fastest) throw std::logic_error("the target of '" + row.work + "' names none of its contenders");
    return *fastest;
}

std::string readable_time(double seconds) {
    if (seconds < 1e-3) return fmt::format("{:.2f} us", seconds * 1e6);
    return seconds < 1 ? fmt::format("{:.2f} ms", seconds * 1e3) : fmt::format("{:.2f} s ", seconds);
}

std::string verdict(const Target& target, double ratio, double seconds) {
    const auto word = [](bool met) { return met ? "met" : "MISSED"; };
    if (target.time_at_most > 0)
        return fmt::format("at most {}: {}", target.time_at_most, word(ratio <= target.time_at_most));
    if (target.speed_at_least > 0)
        return fmt::format("{:.2f}x as fast, at least {}x: {}", 1 / ratio, target.speed_at_least,
                           word(1 / ratio >= target.speed_at_least));
    if (const double added = seconds - seconds / ratio; target.seconds_added_at_most > 0)
        return fmt::format("adds {:.2f} us, at most {:g}: {}", added * 1e6,
                           target.seconds_added_at_most * 1e6, word(added <= target.seconds_added_at_most));
    return "";
}

}  // namespace

double Samples::median_seconds() const { return median(seconds); }

void print_heading() {
    const auto& device = context().devices().front();
    fmt::print("{}, driver {}\n", device.name(), device.driver_version());
    fmt::print(
        "Medians of interleaved repeats. A ratio is of times, to the contender marked *; > is a lower "
        "bound.\n");
}

void print_row(const Row& row, const std::vector<Samples>& contenders) {
    fmt::print("\n{}\n", row.work);
    if (contenders.empty()) return fmt::print("  not possible on this machine\n");

    const Samples& baseline = baseline_of(row, contenders);
    for (const auto& samples : contenders) {
        const std::string bound = samples.cut_short ? "> " : "";
        const double seconds = samples.median_seconds(), ratio = time_ratio(samples, baseline);
        std::string line = fmt::format("  {:<32}{:>13}", samples.name + (&samples == &baseline ? " *" : ""),
                                       bound + readable_time(seconds / row.operations));
        if (row.bytes > 0) line += fmt::format("{:>9.2f} GB/s", row.bytes / seconds / 1e9);
        line += fmt::format("{:>11}", fmt::format("{}{:.3f}", bound, ratio));
        if (&samples == &contenders.front() && !samples.cut_short)
            line += "   " + verdict(row.target, ratio, seconds / row.operations);
        fmt::print("{}\n", line);
    }
    std::fflush(stdout);
}

}  // namespace bench
