// Making, lending and bounding the rings of slots.
#include "transfer/staging_slots.hpp"

#include <algorithm>
#include <map>

#include "transfer/staging_policy.hpp"

namespace oclpp::internal {
namespace {

/// The bytes in slots for each device, over all contexts.
class SlotBudget {
public:
    /// Never destroyed, since a static context may go later.
    static SlotBudget& instance() {
        static auto* const budget = new SlotBudget;
        return *budget;
    }

    bool spend(cl_device_id device, std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        if (spent_[device] + bytes > staging_policy().most_bytes_per_device) return false;
        spent_[device] += bytes;
        return true;
    }

    void refund(cl_device_id device, std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        spent_[device] -= bytes;
    }

private:
    std::mutex mutex_;
    std::map<cl_device_id, std::size_t> spent_;
};

}  // namespace

StagingSlots& StagingSlots::of(const QueueState& queue) {
    ContextState& context = queue.context_state();
    const std::scoped_lock lock(context.staging_mutex);
    const auto found = std::ranges::find(context.staging, queue.device.raw(), &StagingSlots::device_);
    if (found != context.staging.end()) return **found;
    return *context.staging.emplace_back(std::make_shared<StagingSlots>(queue.device.raw()));
}

StagingSlots::~StagingSlots() {
    for (const auto& ring : rings_) SlotBudget::instance().refund(device_, ring->bytes().size());
}

StagingSlots::Lease StagingSlots::lease(const QueueState& queue, std::size_t bytes) {
    std::unique_lock lock(mutex_);
    if (!free_.empty()) {
        const auto largest =
            std::ranges::max_element(free_, {}, [](auto* ring) { return ring->bytes().size(); });
        Lease ring(*largest, {this});
        free_.erase(largest);
        return ring;
    }
    missed_bytes_ += bytes;
    // A program that has paid for one ring and keeps it busy is likely to go on. Transfers that run side by
    // side share the bus, so further rings can be smaller.
    const bool is_first = rings_.empty();
    if (missed_bytes_ < staging_policy().payback_bytes / (is_first ? 1 : 8)) return {};
    missed_bytes_ = 0;
    lock.unlock();
    return make_ring(queue, staging_policy().ring_bytes() / (is_first ? 1 : 2));
}

StagingSlots::Lease StagingSlots::make_ring(const QueueState& queue, std::size_t bytes) {
    if (!SlotBudget::instance().spend(device_, bytes)) return {};
    try {
        auto ring = std::make_unique<PageLockedBlock>(queue, bytes);
        const std::scoped_lock lock(mutex_);
        free_.reserve(rings_.size() + 1);  // So that giving it back cannot fail.
        return {rings_.emplace_back(std::move(ring)).get(), {this}};
    } catch (const std::exception&) {
        // The transfer does not need it, so this is not the user's error.
        SlotBudget::instance().refund(device_, bytes);
        return {};
    }
}

void StagingSlots::GiveBack::operator()(const PageLockedBlock* ring) const noexcept {
    const std::scoped_lock lock(slots->mutex_);
    slots->free_.push_back(ring);
}

}  // namespace oclpp::internal
