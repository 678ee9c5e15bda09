// What commands for a remote device need, so that a lost link neither hangs them nor lets them run wild.
#pragma once
#include <array>

#include "submit.hpp"

namespace oclpp::internal {

/// Refuses the command if the link is lost. Otherwise has the server allocate the memory that it is the first
/// to use: the enqueue would do so itself, and wait for the answer where nothing can interrupt it.
void prepare_remote_command(QueueState& queue, const Submission& command);

/// The bytes of a host range that a read fills. A pitch of 0 packs the region tightly.
struct HostRows {
    std::span<std::byte> bytes;
    std::array<std::size_t, 3> region{bytes.size(), 1, 1};  ///< Bytes in a row, rows, slices.
    std::array<std::size_t, 3> origin{};
    std::size_t row_pitch = 0, slice_pitch = 0;
};

/// Enqueues a read of the given range, which is as long as the user's.
using ReadInto = detail::Function<void(const DriverCall&, std::span<std::byte>)>;

/// A server may still send data after a lost link has failed the read, and the user has freed its memory. So
/// the driver reads into a block of ours, from which the rows are copied while the link holds.
void read_across_link(const DriverCall& call, const Context& context, const HostRows& host,
                      const ReadInto& read);

/// Every read into the user's memory goes through here.
template <class Read>
void read_to_host(const DriverCall& call, const Context& context, const HostRows& host, const Read& read) {
    if (detail::Access::state(context).is_remote) [[unlikely]]
        return read_across_link(call, context, host, read);
    read(call, host.bytes);
}

}  // namespace oclpp::internal
