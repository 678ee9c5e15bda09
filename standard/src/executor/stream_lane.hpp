// A queue and a chunk's worth of buffers on one device. Lanes overlap each other; each does one thing at a
// time.
#pragma once

#include "executor/stream_plan.hpp"

namespace oclpp::internal::exec {

/// What a chunk leaves besides its part of the host ranges.
struct ChunkResult {
    Interval chunk;
    std::size_t bytes_moved = 0;
    std::chrono::nanoseconds kernel_time{};  ///< Only when profiling.
    std::chrono::nanoseconds read_time{};
    std::vector<HostBlock> partials;  ///< One for each of the plan's reductions.
};

/// It takes nothing from the device before its first chunk.
class StreamLane {
public:
    StreamLane(const StreamPlan& plan, std::size_t device) noexcept : plan_(plan), device_(device) {}

    std::size_t device() const noexcept { return device_; }
    /// Blocking: uploads, launches and downloads. However it ends, it has then let go of the host ranges.
    ChunkResult run(Interval chunk);
    /// Keeps its queue for later work. Not after a failure, which the queue might report again.
    void retire();

private:
    std::size_t prepare();
    std::size_t upload(Interval chunk, bool block) const;
    Event launch(Interval chunk) const;
    void download(ChunkResult& result, bool block) const;
    bool has_only_page_locked_ranges() const;

    const StreamPlan& plan_;
    std::size_t device_;
    Queue queue_;
    std::vector<Buffer<std::byte>> buffers_;  // By argument; empty for those that need none.
};

}  // namespace oclpp::internal::exec
