// The idle memory behind a BufferPool.
#pragma once
#include <deque>
#include <map>
#include <optional>

#include <oclpp/buffer_pool.hpp>

#include "queue/queue_state.hpp"

namespace oclpp::internal {

/// The capacity that serves a request: one of four to each power of two, so at most a fifth is wasted.
std::size_t size_class(std::size_t bytes);

/// A marker behind the commands that used some memory on one queue.
struct LastUse {
    core::Queue queue;
    core::Event marker{};

    /// Whether the next command of `next` runs after it anyway.
    bool precedes(const QueueState& next) const { return next.in_order && next.handle == queue; }
    /// With or without success: a failure is not the next user's concern.
    bool has_ended() const;
};

struct IdleBlock {
    core::Buffer<std::byte> handle;
    std::size_t capacity = 0;
    std::vector<LastUse> uses{};
    std::uint64_t idle_since = 0;  ///< Counts the blocks that the pool had kept before.
};

class PoolState {
public:
    PoolState(Queue queue, std::size_t limit_bytes);
    PoolState(const PoolState&) = delete;
    PoolState& operator=(const PoolState&) = delete;
    ~PoolState();

    /// An idle block of that capacity, if there is one; preferably one that needs no waiting for.
    std::optional<IdleBlock> reuse(std::size_t capacity);
    /// Keeps `block` if it fits the limit, at the cost of those that have been idle longest.
    void keep(IdleBlock block);
    std::vector<IdleBlock> take_all();
    std::size_t idle_bytes() const;

    const Queue queue;
    const std::size_t limit_bytes;

private:
    using Shelves = std::map<std::size_t, std::deque<IdleBlock>>;

    IdleBlock take(Shelves::iterator shelf, std::size_t index);

    mutable std::mutex mutex_;
    Shelves idle_;  ///< By capacity, oldest first. None is empty.
    std::uint64_t kept_ = 0;
    std::size_t idle_bytes_ = 0;
};

/// After an allocation in `context` has failed with `status`: if memory was short, frees what the context's
/// pools keep idle. True if it is worth trying again.
bool free_pooled_memory(const Context& context, cl_int status);

}  // namespace oclpp::internal
