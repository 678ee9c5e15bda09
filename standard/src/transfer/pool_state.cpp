// Which idle block to hand out, and which to let go.
#include "transfer/pool_state.hpp"

#include <algorithm>
#include <bit>

#include <oclpp/core/event.hpp>

#include "remote/link.hpp"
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
    if (own.context_state().is_remote) refuse_if_link_is_lost();  // Its markers may be locked for good.
    // While a user event is unset, a wait that the user did not ask for could last for ever.
    const bool may_wait = own.context_state().closed_gates == 0;
    const auto costs_no_wait = [&](const LastUse& use) {
        return (may_wait && use.precedes(own)) || use.has_ended();
    };

    const std::scoped_lock lock(mutex_);
    const auto shelf = idle_.find(capacity);
    if (shelf == idle_.end()) return std::nullopt;
    // Asking about every block would cost more the more there are. The newest are the likeliest to be in
    // the same queue, and the oldest to have ended.
    constexpr std::size_t looked_at = 4;
    const std::size_t count = shelf->second.size();
    for (std::size_t look = 0; look < std::min(count, looked_at); ++look) {
        const std::size_t index = look % 2 == 0 ? count - 1 - look / 2 : look / 2;
        if (std::ranges::all_of(shelf->second[index].uses, costs_no_wait)) return take(shelf, index);
    }
    return may_wait ? std::optional(take(shelf, 0)) : std::nullopt;
}

IdleBlock PoolState::take(Shelves::iterator shelf, std::size_t index) {
    std::deque<IdleBlock>& blocks = shelf->second;
    IdleBlock block = std::move(blocks[index]);
    blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(index));
    if (blocks.empty()) idle_.erase(shelf);
    idle_bytes_ -= block.capacity;
    return block;
}

void PoolState::keep(IdleBlock block) {
    if (block.capacity > limit_bytes) return;
    std::vector<IdleBlock> evicted;  // Released after the lock is.
    const std::scoped_lock lock(mutex_);
    const auto oldest_on = [](const auto& shelf) { return shelf.second.front().idle_since; };
    while (block.capacity > limit_bytes - idle_bytes_)
        evicted.push_back(take(std::ranges::min_element(idle_, {}, oldest_on), 0));
    block.idle_since = kept_++;
    std::deque<IdleBlock>& blocks = idle_[block.capacity];
    idle_bytes_ += blocks.emplace_back(std::move(block)).capacity;
}

std::vector<IdleBlock> PoolState::take_all() {
    std::vector<IdleBlock> all;
    const std::scoped_lock lock(mutex_);
    for (auto& [capacity, blocks] : idle_) std::ranges::move(blocks, std::back_inserter(all));
    idle_.clear();
    idle_bytes_ = 0;
    return all;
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
                if (!use.has_ended()) across_link(context, core::wait_for_events, use.marker);
    }
    return !blocks.empty();
}

}  // namespace oclpp::internal
