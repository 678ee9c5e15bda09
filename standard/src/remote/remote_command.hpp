// What commands for a remote device need, so that a lost link neither hangs them nor lets them run wild.
#pragma once
#include <array>

#include "submit.hpp"

namespace oclpp::internal {

/// Refuses the command if the link is lost. Otherwise has the server allocate the memory that it is the first
/// to use: the enqueue would do so itself, and wait for the answer where nothing can interrupt it.
void prepare_remote_command(QueueState& queue, const Submission& command);

/// The bytes of a host range that a transfer touches. A pitch of 0 packs the region tightly.
struct HostRows {
    std::span<std::byte> bytes;
    std::array<std::size_t, 3> region{bytes.size(), 1, 1};  ///< Bytes in a row, rows, slices.
    Dims origin{};
    std::size_t row_pitch = 0, slice_pitch = 0;

    /// Row `y` of slice `z` of the region.
    std::span<std::byte> row(std::size_t y, std::size_t z) const noexcept;
    std::size_t packed_bytes() const noexcept { return region[0] * region[1] * region[2]; }
    bool has_gaps() const noexcept;
};

/// Enqueues a read of the region into that layout.
using ReadInto = detail::Function<void(const DriverCall&, const HostRows&)>;

/// A server may still send data after a lost link has failed the read, and the user has freed its memory. So
/// the driver reads into a packed block of ours, from which the rows are copied while the link holds.
void read_across_link(const DriverCall& call, const Context& context, const HostRows& host,
                      const ReadInto& read);

/// Every read into the user's memory goes through here.
template <class Read>
void read_to_host(const DriverCall& call, const Context& context, const HostRows& host, const Read& read) {
    if (detail::Access::state(context).is_remote) [[unlikely]]
        return read_across_link(call, context, host, read);
    read(call, host);
}

/// Enqueues a write of row `y` of slice `z` of the region.
using WriteRow =
    detail::Function<void(const DriverCall&, std::span<std::byte> row, std::size_t y, std::size_t z)>;

/// PoCL-Remote 6.0 takes host memory to be packed, whatever its pitches, so rows with gaps go one by one.
inline bool must_write_by_rows(const Context& context, const HostRows& host) {
    return detail::Access::state(context).is_remote && host.has_gaps();
}
void write_by_rows(const DriverCall& call, const HostRows& host, const WriteRow& write);

}  // namespace oclpp::internal
