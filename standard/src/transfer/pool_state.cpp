// Which idle block to hand out, and which to let go.
#include "transfer/pool_state.hpp"

#include <algorithm>
#include <bit>

#include <oclpp/core/event.hpp>

#include "workers.hpp"

namespace oclpp::internal {
namespace {

struct LivePools {
    /// Never destroyed, since a static pool may go later.
    static LivePools& instance() {
        static auto* const live = new LivePools;
        return *live;
    }

    std::mutex mutex;
    std::vector<PoolState*> pools;
};

std::vector<IdleBlock> take_idle_blocks(const Context& context) {
    std::vector<IdleBlock> blocks;
    const std::scoped_lock lock(LivePools::instance().mutex);
    for (PoolState* pool : LivePools::instance().pools)
        if (pool->queue.context() == context) std::ranges::move(pool->take_all(), std::back_inserter(blocks));
    return blocks;
}

}  // namespace

std::size_t size_class(std::size_t bytes) {
    constexpr std::size_t smallest = 256;
    if (bytes <= smallest) return smallest;
    const std::size_t step = std::bit_floor(bytes) / 4, spare = -bytes % step;
    return spare > SIZE_MAX - bytes ? bytes : bytes + spare;
}

bool LastUse::has_ended() const {
    return core::get_event_info(marker, event_info::command_execution_status) <= CL_COMPLETE;
}

PoolState::PoolState(Queue queue, std::size_t limit_bytes)
    : queue(std::move(queue)), limit_bytes(limit_bytes) {
    const std::scoped_lock lock(LivePools::instance().mutex);
    LivePools::instance().pools.push_back(this);
}

PoolState::~PoolState() {
    const std::scoped_lock lock(LivePools::instance().mutex);
    std::erase(LivePools::instance().pools, this);
}

std::optional<IdleBlock> PoolState::reuse(std::size_t capacity) {
    const QueueState& own = detail::Access::state(queue);
    // While a user event is unset, a wait that the user did not ask for could last for ever.
    const bool may_wait = own.context_state().closed_gates == 0;
    const auto costs_no_wait = [&](const LastUse& use) {
        return (may_wait && use.precedes(own)) || use.has_ended();
    };

    const std::scoped_lock lock(mutex_);
    std::optional<std::size_t> chosen;
    for (std::size_t i = idle_.size(); i-- > 0;) {
        if (idle_[i].capacity != capacity) continue;
        const bool is_ready = std::ranges::all_of(idle_[i].uses, costs_no_wait);
        if (is_ready || may_wait) chosen = i;
        if (is_ready) break;
    }
    if (!chosen) return std::nullopt;
    IdleBlock block = std::move(idle_[*chosen]);
    idle_.erase(idle_.begin() + static_cast<std::ptrdiff_t>(*chosen));
    idle_bytes_ -= capacity;
    return block;
}

void PoolState::keep(IdleBlock block) {
    if (block.capacity > limit_bytes) return;
    std::vector<IdleBlock> evicted;  // Released after the lock is.
    const std::scoped_lock lock(mutex_);
    while (block.capacity > limit_bytes - idle_bytes_) {
        idle_bytes_ -= evicted.emplace_back(std::move(idle_.front())).capacity;
        idle_.pop_front();
    }
    idle_bytes_ += idle_.emplace_back(std::move(block)).capacity;
}

std::deque<IdleBlock> PoolState::take_all() {
    const std::scoped_lock lock(mutex_);
    idle_bytes_ = 0;
    return std::exchange(idle_, {});
}

std::size_t PoolState::idle_bytes() const {
    const std::scoped_lock lock(mutex_);
    return idle_bytes_;
}

bool free_pooled_memory(const Context& context, cl_int status) {
    if (status != CL_MEM_OBJECT_ALLOCATION_FAILURE && status != CL_OUT_OF_RESOURCES &&
        status != CL_OUT_OF_HOST_MEMORY)
        return false;
    const std::vector<IdleBlock> blocks = take_idle_blocks(context);
    if (detail::Access::state(context).closed_gates == 0) {
        // The driver frees a buffer only after its last command.
        const BlockingScope blocking;
        for (const IdleBlock& block : blocks)
            for (const LastUse& use : block.uses)
                if (!use.has_ended()) core::wait_for_events(use.marker);
    }
    return !blocks.empty();
}

}  // namespace oclpp::internal
