// Pruning, flushing, failure and blocking, for every command.
#include "submit.hpp"

#include <fmt/core.h>

#include "allocation_failure.hpp"
#include "queue/marker.hpp"
#include "remote/link.hpp"
#include "remote/remote_command.hpp"
#include "transfer/pool_state.hpp"
#include "workers.hpp"

namespace oclpp::internal {
namespace {

std::string name_of(const Submission& command) {
    return command.kernel_name.empty() ? command.operation : fmt::format("kernel '{}'", command.kernel_name);
}

[[noreturn]] void throw_other_context(const Submission& command, const QueueState& queue,
                                      std::string_view what, const Device& device) {
    throw Error(CL_INVALID_CONTEXT,
                fmt::format("{}: {} belongs to another context (for '{}') than the queue (for '{}')",
                            name_of(command), what, device.name(), queue.device.name()));
}

// PoCL checks no contexts, so this cannot be left for after the failure.
void claim_resources(QueueState& queue, const Submission& command) {
    for (Resource* const resource : command.resources) {
        if (!resource) continue;
        if (&detail::Access::state(resource->context) != &queue.context_state()) [[unlikely]] {
            throw_other_context(command, queue, fmt::format("the {}", resource->noun),
                                resource->context.devices().front());
        }
        if (resource->exclusive_mappings.load(std::memory_order_relaxed) > 0 && !command.changes_mapping)
            [[unlikely]] {
            throw Error(CL_INVALID_OPERATION, fmt::format("{}: the {} {}", name_of(command), resource->noun,
                                                          resource->why_exclusive));
        }
        if (resource->usage) resource->usage->note(queue);
    }
}

void refuse_if_failed(Node& awaited, const Submission& command) {
    if (const auto failure = awaited.known_failure())
        throw_failure(*failure, name_of(command) + " was not enqueued, because it waits for a failed event");
}

/// The events of a wait list that can still matter.
struct Dependencies {
    std::span<const Node::Pointer> named;
    Node::Causes causes;
    detail::SmallVector<cl_event, 8> handles;
};

Dependencies resolve_waits(QueueState& queue, const detail::Waits& waits, const Submission& command) {
    Dependencies dependencies;
    dependencies.named = waits.frontier().members();
    if (dependencies.named.empty()) return dependencies;

    detail::Frontier frontier = waits.frontier();
    frontier.compact();
    for (const Node::Pointer& node : frontier.members()) {
        EventState& event = EventState::of(*node);
        if (event.context().get() != &queue.context_state())
            throw_other_context(command, queue, "an event in its wait list",
                                event.context()->devices.front());
        // Others may have ended these behind our back, and some drivers hang behind an event that has failed.
        if (event.place().chain == 0 && !event.advance() && event.has_succeeded()) continue;
        refuse_if_failed(event, command);
        if (event.place().chain == queue.id) continue;

        if (event.queue().get() != &queue) event.flush();
        dependencies.causes.push_back(node);
        if (cl_event handle = event.handle_to_wait_for()) dependencies.handles.push_back(handle);
    }
    return dependencies;
}

/// With the queue locked. An event of its own queue hands its failure on through the commands between, and
/// that line is cut if another thread learnt of the failure and enqueued since the wait list was checked.
void recheck_waits(const Dependencies& dependencies, const Submission& command, std::uint64_t queued_at) {
    if (failure_clock() == queued_at) return;
    for (const auto& node : dependencies.named) refuse_if_failed(*node, command);
}

/// Blocks inside the driver, which spares an event.
void run_blocking(QueueState& queue, const Submission& command, const Dependencies& dependencies,
                  std::uint64_t queued_at, Enqueue enqueue) {
    std::unique_lock lock(queue.mutex);
    recheck_waits(dependencies, command, queued_at);
    const EventState::Pointer ahead = queue.ledger.fence();
    lock.unlock();

    std::exception_ptr effect;
    try {
        const BlockingScope blocking;
        enqueue({queue.handle, Block::yes, dependencies.handles, {}});
    } catch (const Error& error) {
        queue.report_failure();
        if (error.status() != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) throw;
        effect = std::current_exception();  // The cause may not show its status yet.
    }

    std::shared_ptr<Failure> failure;
    const auto settle = [&](Node& earlier, std::uint64_t unless_known_by) {
        if (earlier.advance()) EventState::of(earlier).wait();
        auto found = earlier.known_failure();
        if (found && found->known_at > unless_known_by) failure = std::move(found);
    };
    if (ahead) settle(*ahead, queued_at);
    for (const auto& cause : dependencies.causes) settle(*cause, 0);
    queue.report_failure();
    if (failure) throw_failure(*failure, name_of(command) + " did not complete");
    if (effect) std::rethrow_exception(effect);
}

EventState::Pointer run_recorded(QueueState& queue, const Submission& command, Dependencies dependencies,
                                 std::uint64_t queued_at, bool makes_event, Enqueue enqueue) {
    const std::scoped_lock lock(queue.mutex);
    recheck_waits(dependencies, command, queued_at);
    core::Event handle, first;
    enqueue(
        {queue.handle, Block::no, dependencies.handles, makes_event ? EventOut(handle) : EventOut(), &first});

    if (command.follows_all && !queue.in_order) {
        for (const auto& earlier : queue.ledger.open_ends())
            if (!earlier->known_failure()) dependencies.causes.push_back(earlier);
    }
    auto event = std::make_shared<EventState>(queue, std::move(handle), command.operation);
    event->timed_handle = std::move(first);
    event->depend_on(std::move(dependencies.causes), queue.ledger.fence(), queued_at);
    if (queue.in_order) {
        event->place_at({queue.id, event->sequence()});
    } else if (makes_event) {
        event->place_after_causes();
    }
    queue.record(event, command.is_barrier);
    return event;
}

}  // namespace

Event submit(QueueState& queue, const detail::CommandOptions& options, const Submission& command,
             Enqueue enqueue) try {
    const Turnstile::Pass pass(queue.turnstile);
    const std::uint64_t queued_at = failure_clock();
    claim_resources(queue, command);
    const bool is_remote = queue.context_state().is_remote;
    if (is_remote) [[unlikely]]
        prepare_remote_command(queue, command);
    Dependencies dependencies = resolve_waits(queue, options.waits, command);

    const auto keep_place = [&](const DriverCall& call) { enqueue_nothing(queue, call.waits, call.out); };
    // A GPU's driver allocates a buffer at its first use, so this is where idle memory can be in the way.
    const auto making_room = [&, once = enqueue](const DriverCall& call) {
        try {
            return once(call);
        } catch (const Error& error) {
            if (error.status() != CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                !free_pooled_memory(queue.context, error.status()))
                throw;
        }
        once(call);
    };
    enqueue = command.is_empty ? Enqueue(keep_place) : Enqueue(making_room);
    const auto traced = [&, untraced = enqueue](const DriverCall& call) {
        enqueue_traced(queue.trace, command, untraced, call);
    };
    if (queue.trace) [[unlikely]]
        enqueue = traced;
    const bool blocks_on_event =
        options.block && (command.is_empty || !command.driver_can_block || is_remote);
    const bool makes_event = options.wants_event() || blocks_on_event;

    if (!makes_event && options.block) {
        run_blocking(queue, command, dependencies, queued_at, enqueue);
        return {};
    }
    if (!makes_event && dependencies.causes.empty()) {
        enqueue({queue.handle, Block::no, {}, {}});
        return {};
    }

    auto state = run_recorded(queue, command, std::move(dependencies), queued_at, makes_event, enqueue);
    if (options.block) {
        state->wait();
        queue.report_failure();
        state->rethrow_failure();
    }
    if (!options.wants_event()) return {};
    auto event = detail::Access::make<Event>(std::move(state));
    if (options.event_out) *options.event_out = event;
    if (options.list_out) options.list_out->push(event);
    return event;
} catch (const Error& error) {
    // The driver's own error names no device.
    if (queue.context_state().is_remote) refuse_if_link_is_lost();
    if (error.status() != CL_MEM_OBJECT_ALLOCATION_FAILURE) throw;
    throw explain_allocation_failure(error, queue.device, command);
}

}  // namespace oclpp::internal
