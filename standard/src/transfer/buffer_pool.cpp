// Buffers that return to their pool, and the ordering of one user's commands after the last one's.
#include <algorithm>

#include <oclpp/core.hpp>

#include "memory/linear_state.hpp"
#include "queue/marker.hpp"
#include "transfer/pool_state.hpp"

namespace oclpp {
namespace internal {
namespace {

/// Holds each queue that the new user brings back until the earlier user's commands have ended. Its barriers
/// and markers go straight to the driver, so that no failure passes from one user to the next.
class ReuseLog final : public UsageLog {
public:
    explicit ReuseLog(std::vector<LastUse> earlier) : earlier_(std::move(earlier)) {}

private:
    void prepare(QueueState& queue) override {
        std::vector<core::Event> pending;
        for (const LastUse& use : earlier_) {
            if (use.precedes(queue) || use.has_ended()) continue;
            core::flush(use.queue);  // Only a flushed command is sure to end.
            pending.push_back(use.marker);
        }
        if (!pending.empty()) enqueue_marker(queue, pending, {}, true);
    }

    const std::vector<LastUse> earlier_;
};

/// As long as was asked for, which may be less than its handle is.
class PooledBuffer final : public LinearState {
public:
    PooledBuffer(const std::shared_ptr<PoolState>& pool, IdleBlock block, std::size_t bytes)
        : LinearState(pool->queue.context(), std::move(block.handle), bytes, MemFlags::read_write),
          pool_(pool),
          capacity_(block.capacity) {
        set_default_queue(pool->queue);
        usage = std::make_shared<ReuseLog>(std::move(block.uses));
        // This covers commands that reach the pool's queue through the core tier, and lets that queue's next
        // marker stand for the earlier user's.
        usage->note(detail::Access::state(pool->queue));
    }

    ~PooledBuffer() override {
        const auto pool = pool_.lock();
        if (!pool || capacity_ > pool->limit_bytes) return;
        try {
            IdleBlock block{handle, capacity_};
            for (const Queue& used : usage->take_queues()) {
                const QueueState& queue = detail::Access::state(used);
                enqueue_marker(queue, {}, block.uses.emplace_back(LastUse{queue.handle}).marker, false);
            }
            pool->keep(std::move(block));
        } catch (const std::exception&) {
            return;  // It is released instead, which the driver orders by itself.
        }
    }

private:
    const std::weak_ptr<PoolState> pool_;
    const std::size_t capacity_;
};

}  // namespace
}  // namespace internal

BufferPool::BufferPool(const Queue& queue) : BufferPool(queue, queue.device().global_memory_bytes() / 4) {}

BufferPool::BufferPool(const Queue& queue, std::size_t limit_bytes) {
    detail::Access::state(queue);
    state_ = std::make_shared<internal::PoolState>(queue, limit_bytes);
}

std::size_t BufferPool::idle_bytes() const { return state().idle_bytes(); }
std::size_t BufferPool::limit_bytes() const { return state().limit_bytes; }
void BufferPool::clear() const { state().take_all(); }
const Queue& BufferPool::queue() const { return state().queue; }

detail::MemoryPointer BufferPool::take_memory(std::size_t len, std::size_t element_bytes) const {
    const std::size_t bytes = detail::checked_product(len, element_bytes);
    const auto create = [&](std::size_t size) {
        return Buffer<std::byte>::builder().queue(queue()).len(size).build();
    };
    if (bytes == 0) return detail::Access::shared(create(0));

    // Rounding up must not make too large a request that the device can meet.
    const std::size_t largest = std::max<std::size_t>(bytes, queue().device().max_allocation_bytes());
    const std::size_t capacity = std::min(internal::size_class(bytes), largest);
    auto block = state().reuse(capacity);
    return std::make_shared<internal::PooledBuffer>(
        shared(), block ? std::move(*block) : internal::IdleBlock{create(capacity).as_core(), capacity},
        bytes);
}

}  // namespace oclpp
