// The page-locked slots that one context keeps for one device, and the judgement of when more will pay.
#pragma once
#include <memory>
#include <mutex>
#include <vector>

#include "transfer/page_locked_block.hpp"

namespace oclpp::internal {

/// Slots come in rings, and a transfer has a ring to itself.
class StagingSlots {
public:
    struct GiveBack {
        StagingSlots* slots = nullptr;
        void operator()(const PageLockedBlock* ring) const noexcept;
    };
    using Lease = std::unique_ptr<const PageLockedBlock, GiveBack>;

    /// Those for the context and the device of `queue`.
    static StagingSlots& of(const QueueState& queue);

    explicit StagingSlots(cl_device_id device) : device_(device) {}
    StagingSlots(const StagingSlots&) = delete;
    StagingSlots& operator=(const StagingSlots&) = delete;
    ~StagingSlots();

    /// A ring for a transfer that gains as much as a write of `bytes`, or null. One is made once the
    /// transfers that found none, this one included, would have paid for it.
    Lease lease(const QueueState& queue, std::size_t bytes);

private:
    Lease make_ring(const QueueState& queue, std::size_t bytes);

    cl_device_id device_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<PageLockedBlock>> rings_;
    std::vector<const PageLockedBlock*> free_;
    std::size_t missed_bytes_ = 0;
};

}  // namespace oclpp::internal
