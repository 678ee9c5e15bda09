// Where a command goes in a trace: at which time of the host's clock, and on which row.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

namespace oclpp::internal {

/// Time on the host's clock since the trace began.
using TraceTime = std::chrono::nanoseconds;

struct TraceSpan {
    TraceTime begin{};
    TraceTime end{};
};

/// Relates a device's clock to the host's, on any OpenCL version. A command is stamped as queued during its
/// enqueue call, which bounds the offset. Moving the offset only as far as those bounds demand follows drift
/// and leaves the device's own intervals alone.
class DeviceClock {
public:
    void observe(std::chrono::nanoseconds queued_on_device, TraceSpan enqueue_call) {
        const auto least = enqueue_call.begin - queued_on_device;
        offset_ = std::clamp(offset_.value_or(least), least, enqueue_call.end - queued_on_device);
    }

    TraceTime to_host(std::chrono::nanoseconds on_device) const {
        return on_device + offset_.value_or(TraceTime::zero());
    }

private:
    std::optional<std::chrono::nanoseconds> offset_;
};

/// The rows of one queue's track. Viewers drop slices that overlap on a row.
class TrackRows {
public:
    explicit TrackRows(std::size_t limit) : limit_(limit) {}

    /// The first row that is free for `span`. When all are taken, the span is delayed until one is.
    std::size_t place(TraceSpan& span) {
        auto row = std::ranges::find_if(free_from_, [&](TraceTime free) { return free <= span.begin; });
        if (row == free_from_.end() && free_from_.size() < limit_) {
            row = free_from_.emplace(row);
        } else if (row == free_from_.end()) {
            row = std::ranges::min_element(free_from_);
            span = {*row, *row + (span.end - span.begin)};
        }
        *row = span.end;
        return static_cast<std::size_t>(row - free_from_.begin());
    }

private:
    std::size_t limit_;
    std::vector<TraceTime> free_from_;
};

}  // namespace oclpp::internal
