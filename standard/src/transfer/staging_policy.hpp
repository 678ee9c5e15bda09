// The figures that decide when and how transfers are staged.
#pragma once
#include <cstddef>

namespace oclpp::internal {

/// How many threads may copy at once on this machine, the callers among them.
unsigned copy_threads_here();

/// The defaults were measured on an H100 with 16 cores.
struct StagingPolicy {
    static constexpr std::size_t mib = std::size_t{1} << 20;
    /// With fewer threads, the driver's own copy is as fast.
    static constexpr unsigned least_threads = 3;
    static constexpr std::size_t slots_per_ring = 8;

    unsigned threads = copy_threads_here();
    std::size_t least_bytes = 4 * mib;
    /// A power of two. A shorter transfer uses down to a quarter of each slot, to have chunks to overlap.
    std::size_t slot_bytes = 4 * mib;
    /// The most that one thread copies at a time; a power of two.
    std::size_t piece_bytes = mib / 4;
    /// Staging writes of this much, or reads of twice as much, saves more time than making a ring takes.
    std::size_t payback_bytes = 256 * mib;
    std::size_t most_bytes_per_device = 128 * mib;

    std::size_t ring_bytes() const noexcept { return slots_per_ring * slot_bytes; }
};

/// The one in force. Only tests change it, while they have no context.
StagingPolicy& staging_policy();

}  // namespace oclpp::internal
