// The device's half of a staged transfer: a command for each chunk, kept in step with the host's copy.
#pragma once
#include "submit.hpp"
#include "transfer/ring_copy.hpp"

namespace oclpp::internal {

/// A run of a buffer's bytes, and the host memory that it moves to or from.
struct Transfer {
    Direction direction;
    const core::Buffer<std::byte>& buffer;
    std::size_t offset;
    std::span<std::byte> host;
};

/// Makes the transfer as one command, and returns when it is complete.
void transfer_whole(const Transfer& transfer, const DriverCall& call);

/// Makes the transfer through `ring`, at once: `call.waits` must have ended. When it returns or throws,
/// neither the ring nor the host memory is in use.
void transfer_through(std::span<std::byte> ring, const Transfer& transfer, const DriverCall& call);

}  // namespace oclpp::internal
