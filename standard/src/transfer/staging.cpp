// Which transfers are staged, and how one keeps the place in its queue that a single command would have.
#include "transfer/staging.hpp"

#include <algorithm>

#include <oclpp/core/event.hpp>
#include <oclpp/pinned_vector.hpp>

#include "memory/ranges.hpp"
#include "queue/marker.hpp"
#include "transfer/staged_transfer.hpp"
#include "transfer/staging_policy.hpp"
#include "transfer/staging_slots.hpp"
#include "workers.hpp"

namespace oclpp::internal {
namespace {

/// Behind an unset user event, other threads are sure to enqueue before the transfer can start, and only a
/// command that is in the queue already stays ahead of theirs.
bool may_be_held_by_user(QueueState& queue, const detail::Waits& waits) {
    if (queue.context_state().closed_gates == 0) return false;
    std::unique_lock lock(queue.mutex);
    const Node::Causes ahead = queue.ledger.open_ends();
    lock.unlock();
    const auto is_pending = [](const Node::Pointer& node) { return node->advance() != nullptr; };
    return std::any_of(ahead.begin(), ahead.end(), is_pending) ||
           std::ranges::any_of(waits.frontier().members(), is_pending);
}

/// Waits until a command enqueued now would start, then closes the queue to other threads. False if one of
/// them came first: its command may wait for anything, so the queue cannot be kept closed behind it.
bool take_over(QueueState& queue, std::span<const cl_event> waits) {
    const auto mark = queue.turnstile.mark_if_alone();
    if (!mark) return false;
    core::Event turn;
    enqueue_nothing(queue, waits, turn);
    core::wait_for_events(turn);
    return queue.turnstile.close_if_alone_since(*mark);
}

struct Reopen {
    void operator()(Turnstile* turnstile) const noexcept { turnstile->open(); }
};

}  // namespace

bool submit_staged(LinearState& buffer, detail::Operation operation, std::size_t offset,
                   std::span<std::byte> host, const detail::CommandOptions& options) {
    const StagingPolicy& policy = staging_policy();
    if (host.size() < policy.least_bytes || policy.threads < StagingPolicy::least_threads || !options.block ||
        options.wants_event() || buffer.kind != ArgKind::buffer ||
        has_any(buffer.flags, MemFlags::use_host_ptr | MemFlags::alloc_host_ptr))
        return false;
    const Queue chosen = buffer.queue_for(options, name_of(operation));
    QueueState& queue = detail::Access::state(chosen);
    if (!queue.allows_staging || queue.context_state().is_remote || queue.device.shares_host_memory() ||
        may_be_held_by_user(queue, options.waits) || is_pinned(host))
        return false;

    const BlockingScope blocking;
    std::unique_lock turn(queue.staging_mutex, std::defer_lock);
    if (queue.in_order) turn.lock();
    const bool is_write = operation == detail::Operation::write;
    const auto ring = StagingSlots::of(queue).lease(queue, is_write ? host.size() : host.size() / 2);
    if (!ring) return false;

    const Transfer transfer{is_write ? Direction::to_device : Direction::to_host, buffer.handle, offset,
                            host};
    Resource* const resources[] = {&buffer};
    const Submission command{.operation = name_of(operation),
                             .bytes = host.size(),
                             .resources = resources,
                             .written = is_write ? &buffer : nullptr,
                             .driver_can_block = true};
    submit(queue, options, command, [&](const DriverCall& call) {
        // Asked again, because submitting is what makes the user events of its own wait list count.
        if (may_be_held_by_user(queue, options.waits) || !take_over(queue, call.waits))
            return transfer_whole(transfer, call);
        const std::unique_ptr<Turnstile, Reopen> closed(&queue.turnstile);
        transfer_through(ring->bytes(), transfer, call);
    });
    if (is_write && host.size() == buffer.bytes) buffer.contents.is_outdated = true;
    return true;
}

bool is_better_written(const detail::MemorySpec& spec, const Context& context) {
    if (!spec.host || spec.host_in_place || spec.host->bytes.size() < staging_policy().least_bytes ||
        has_any(spec.flags, MemFlags::alloc_host_ptr | MemFlags::host_no_access | MemFlags::host_read_only))
        return false;
    if (spec.queue) return spec.queue.staging() && !spec.queue.device().shares_host_memory();
    return context.devices().size() == 1 && !context.devices().front().shares_host_memory();
}

void write_first_contents(const detail::MemoryPointer& buffer, const detail::MemorySpec& spec) {
    // On a queue of its own, since making a buffer waits for no other command.
    const Queue queue(buffer->context, spec.queue ? spec.queue.device() : buffer->context.devices().front());
    detail::Access::make<Buffer<std::byte>>(buffer).write(spec.host->bytes).queue(queue).enq();
}

}  // namespace oclpp::internal
