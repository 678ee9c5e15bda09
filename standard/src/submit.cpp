// Pruning, flushing, failure and blocking, for every command.
#include "submit.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "allocation_failure.hpp"
#include "device/device_state.hpp"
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

[[noreturn]] void refuse_foreign(const Submission& command, const QueueState& queue,
                                 const Resource& resource) {
    throw_other_context(command, queue, fmt::format("the {}", resource.noun),
                        resource.context.devices().front());
}

[[gnu::noinline]] void refuse_if_held(const Submission& command, const QueueState& queue,
                                      const detail::Waits& waits, const Resource& resource) {
    if (command.changes_mapping || command.is_empty) return;
    const Use use{.writes = &resource == command.written, .may_be_deferred = may_be_deferred(queue, waits)};
    if (const char* const obstacle = resource.obstacle_to(use))
        throw Error(CL_INVALID_OPERATION,
                    fmt::format("{}: the {} {}", name_of(command), resource.noun, obstacle));
}

// PoCL checks no contexts, so this cannot be left for after the failure.
void claim_resources(QueueState& queue, const detail::Waits& waits, const Submission& command) {
    for (Resource* const resource : command.resources) {
        if (!resource) continue;
        if (detail::Access::shared(resource->context).get() != &queue.context_state()) [[unlikely]]
            refuse_foreign(command, queue, *resource);
        if (resource->whole->holds.load(std::memory_order_relaxed) > 0) [[unlikely]]
            refuse_if_held(command, queue, waits, *resource);
        if (resource->usage) resource->usage->note(queue);
    }
}

/// A command's way to the driver.
struct Caller {
    QueueState& queue;
    const Submission& command;
    Enqueue enqueue;

    [[gnu::always_inline]] void call(const DriverCall& call) const {
        if (queue.takes_turns || queue.trace) [[unlikely]]
            return call_in_turn(call);
        call_untraced(call);
    }

    void call_in_turn(const DriverCall& call) const {
        std::unique_lock turn(detail::Access::state(queue.device).turn, std::defer_lock);
        if (queue.takes_turns) turn.lock();
        if (!queue.trace) return call_untraced(call);
        enqueue_traced(
            queue.trace, command, [this](const DriverCall& traced) { call_untraced(traced); }, call);
    }

    [[gnu::always_inline]] void call_untraced(const DriverCall& call) const {
        if (command.is_empty) [[unlikely]]
            return enqueue_nothing(queue, call.waits, call.out);
        try {
            return enqueue(call);
        } catch (const Error& error) {
            // A GPU's driver allocates a buffer at its first use, so this is where idle memory can be in the
            // way.
            if (error.status() != CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                !free_pooled_memory(queue.context, error.status()))
                throw;
        }
        enqueue(call);
    }
};

void refuse_if_failed(Node& awaited, const Submission& command) {
    if (const auto failure = awaited.known_failures().first)
        throw_failure(*failure, name_of(command) + " was not enqueued, because it waits for a failed event");
}

/// The events of a wait list that can still matter.
struct Dependencies {
    std::span<const Node::Pointer> named;
    Node::Causes causes;
    detail::SmallVector<cl_event, 8> handles;
};

void resolve_members(QueueState& queue, const detail::Frontier& frontier, const Submission& command,
                     Dependencies& dependencies) {
    for (const Node::Pointer& node : frontier.members()) {
        if (node->has_succeeded()) continue;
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
}

Dependencies resolve_waits(QueueState& queue, const detail::Frontier& waits, const Submission& command) {
    Dependencies dependencies;
    dependencies.named = waits.members();
    if (!waits.is_merged()) [[unlikely]] {
        detail::Frontier merged = waits;
        merged.compact();
        resolve_members(queue, merged, command, dependencies);
    } else if (!dependencies.named.empty()) {
        resolve_members(queue, waits, command, dependencies);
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
void run_blocking(const Caller& caller, const Dependencies& dependencies, std::uint64_t queued_at) {
    QueueState& queue = caller.queue;
    EventState::Pointer ahead;
    if (queue.has_records() || !dependencies.named.empty()) {
        const std::scoped_lock lock(queue.mutex);
        recheck_waits(dependencies, caller.command, queued_at);
        ahead = queue.ledger.fence();
    }

    std::exception_ptr effect;
    try {
        const BlockingScope blocking;
        caller.call({queue.handle, Block::yes, dependencies.handles, {}});
    } catch (const Error& error) {
        queue.report_failure();
        if (error.status() != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) throw;
        effect = std::current_exception();  // The cause may not show its status yet.
    }

    std::shared_ptr<Failure> failure;
    const auto settle = [&](Node& earlier, std::uint64_t unless_known_by) {
        if (earlier.advance()) EventState::of(earlier).wait();
        if (auto found = earlier.known_failures().since(unless_known_by).first) failure = std::move(found);
    };
    if (ahead) settle(*ahead, queued_at);
    for (const auto& cause : dependencies.causes) settle(*cause, 0);
    queue.report_failure();
    if (failure) throw_failure(*failure, name_of(caller.command) + " did not complete");
    if (effect) std::rethrow_exception(effect);
}

EventState::Pointer run_recorded(const Caller& caller, Dependencies& dependencies, std::uint64_t queued_at,
                                 bool makes_event) {
    QueueState& queue = caller.queue;
    const Submission& command = caller.command;
    const std::scoped_lock lock(queue.mutex);
    recheck_waits(dependencies, command, queued_at);
    core::Event handle, first;
    queue.expect_record();
    caller.call(
        {queue.handle, Block::no, dependencies.handles, makes_event ? EventOut(handle) : EventOut(), &first});

    if (command.follows_all && !queue.in_order) {
        for (const auto& earlier : queue.ledger.open_ends())
            if (!earlier->known_failure()) dependencies.causes.push_back(earlier);
    }
    auto event = std::make_shared<EventState>(queue, std::move(handle), command.operation);
    event->first_handle = std::move(first);
    event->depend_on(std::move(dependencies.causes), queue.ledger.fence(), queued_at);
    if (queue.in_order) {
        event->place_at({queue.id, event->sequence()});
    } else if (makes_event) {
        event->place_after_causes();
    }
    queue.record(event, command.is_barrier);
    return event;
}

bool can_block_in_driver(const QueueState& queue, const Submission& command) {
    const ContextState& context = queue.context_state();
    return command.driver_can_block && !command.is_empty && !context.is_remote &&
           (queue.in_order || !context.platform.quirks.blocks_on_whole_queue);
}

/// For a command that waits, blocks or has an event.
Event run_ordered(const Caller& caller, const detail::CommandOptions& options) {
    QueueState& queue = caller.queue;
    const Submission& command = caller.command;
    const std::uint64_t queued_at = failure_clock();
    Dependencies dependencies = resolve_waits(queue, options.waits.frontier(), command);
    const bool makes_event = options.wants_event() || (options.block && !can_block_in_driver(queue, command));

    if (!makes_event && options.block) {
        run_blocking(caller, dependencies, queued_at);
        return {};
    }
    if (!makes_event && dependencies.causes.empty()) {
        caller.call({queue.handle, Block::no, {}, {}});
        return {};
    }

    auto state = run_recorded(caller, dependencies, queued_at, makes_event);
    if (options.block) {
        state->wait();
        queue.report_failure();
        state->rethrow_failure();
    } else if (queue.context_state().is_remote) [[unlikely]] {
        state->subscribe([] {});  // Once a link is lost, the driver cannot be asked what had ended before.
    }
    if (!options.wants_event()) return {};
    auto event = detail::Access::make<Event>(std::move(state));
    if (options.event_out) *options.event_out = event;
    if (options.list_out) options.list_out->push(event);
    return event;
}

}  // namespace

bool may_be_deferred(const QueueState& queue, const detail::Waits& waits) {
    // A user event has a gate only once a command waits for it. Neither it nor an adopted one has a chain.
    const auto is_not_ours_to_end = [](const Node::Pointer& node) {
        return node->place().chain == 0 && !node->has_ended();
    };
    return queue.context_state().closed_gates > 0 ||
           std::ranges::any_of(waits.frontier().members(), is_not_ours_to_end);
}

Event submit(QueueState& queue, const detail::CommandOptions& options, const Submission& command,
             Enqueue enqueue) try {
    const Turnstile::Pass pass(queue.turnstile);
    claim_resources(queue, options.waits, command);
    if (queue.context_state().is_remote) [[unlikely]]
        prepare_remote_command(queue, command);
    const Caller caller{queue, command, enqueue};
    if (options.block || options.wants_event() || !options.waits.frontier().members().empty())
        return run_ordered(caller, options);
    caller.call({queue.handle, Block::no, {}, {}});
    return {};
} catch (const Error& error) {
    // The driver's own error names no device.
    if (queue.context_state().is_remote) refuse_if_link_is_lost();
    if (error.status() != CL_MEM_OBJECT_ALLOCATION_FAILURE) throw;
    throw explain_allocation_failure(error, queue.device, command);
}

}  // namespace oclpp::internal
