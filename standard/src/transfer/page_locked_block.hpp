// Page-locked host memory, which OpenCL offers only as the mapping of a buffer made with ALLOC_HOST_PTR.
#pragma once
#include <cstddef>
#include <span>

#include "queue/queue_state.hpp"

namespace oclpp::internal {

/// Holds core handles only, so a context's own state may keep it.
class PageLockedBlock {
public:
    /// For the context and the device of `queue`, on which it enqueues nothing.
    PageLockedBlock(const QueueState& queue, std::size_t bytes);
    PageLockedBlock(const PageLockedBlock&) = delete;
    PageLockedBlock& operator=(const PageLockedBlock&) = delete;
    ~PageLockedBlock();

    std::span<std::byte> bytes() const noexcept { return mapped_; }

private:
    core::Queue queue_;  ///< Its own, since the user's may be busy or held up.
    core::Buffer<std::byte> buffer_;
    /// In their place for a remote device: a socket gains nothing from locked pages.
    std::unique_ptr<std::byte[]> ordinary_;
    std::span<std::byte> mapped_;
};

}  // namespace oclpp::internal
