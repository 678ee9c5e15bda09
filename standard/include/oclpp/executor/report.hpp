// Report: where a task ran, and what it cost.
#pragma once
#include <chrono>
#include <iosfwd>
#include <string>
#include <vector>

#include <oclpp/device.hpp>

namespace oclpp {

/// The part of a task that one device ran: the global ids `begin` to `end` of the range's last dimension.
struct Share {
    Device device{};        ///< Where it ran.
    std::size_t begin = 0;  ///< Its first id.
    std::size_t end = 0;    ///< The id after its last.
};

class Report;

namespace detail {

struct ReportData {
    bool has_times = false;
    std::chrono::nanoseconds kernel_time{};
    std::chrono::nanoseconds read_time{};
    std::size_t bytes_moved = 0;
    std::vector<Share> shares;
    std::string why_not_split;

    Report report() &&;
};

}  // namespace detail

/// What a task's future gives.
class Report {
public:
    /// A report of nothing.
    Report() = default;

    /// How long the kernel ran; of several shares, the longest. An Error unless the executor is profiling.
    std::chrono::nanoseconds kernel_time() const;
    /// How long the task's read()s took. An Error unless the executor is profiling.
    std::chrono::nanoseconds read_time() const;
    /// The bytes that it uploaded, read back or collected for a reduction. What passes through the host from
    /// one device to another counts once.
    std::size_t bytes_moved() const noexcept { return data_.bytes_moved; }
    /// Its shares, in order: one if it ran whole.
    const std::vector<Share>& shares() const& noexcept { return data_.shares; }
    /// The same, safe to loop over on a temporary.
    std::vector<Share> shares() && noexcept { return std::move(data_.shares); }
    /// Why it ran whole, such as "the kernel uses get_global_size"; empty if it was shared.
    std::string why_not_split() const { return data_.why_not_split; }

    /// Prints the shares, the bytes and the times.
    friend std::ostream& operator<<(std::ostream& out, const Report& report);

private:
    explicit Report(detail::ReportData data) noexcept : data_(std::move(data)) {}
    friend detail::ReportData;

    detail::ReportData data_;
};

}  // namespace oclpp
