// Default queues, and the common steps of submitting commands on memory.
#include "memory/memory_state.hpp"

#include <ostream>

#include <fmt/core.h>

#include "arg_access.hpp"
#include "memory/creation.hpp"
#include "memory/ranges.hpp"

namespace oclpp {
namespace internal {
namespace {

/// Whether one of its commands waits, directly or not, for an event that only the user can end.
bool is_held_by_user(QueueState& queue) {
    std::unique_lock lock(queue.mutex);
    const Node::Causes ends = queue.ledger.open_ends();
    lock.unlock();
    // Neither a user event nor an adopted one is of a queue that we can look into.
    return Node::any_pending(ends, [](Node& node) { return EventState::of(node).sequence() == 0; });
}

}  // namespace

MemoryState::MemoryState(Context context, ArgKind kind, const char* noun, core::Mem handle, std::size_t bytes,
                         MemFlags flags)
    : Resource(std::move(context), noun), kind(kind), handle(std::move(handle)), bytes(bytes), flags(flags) {}

void MemoryState::bind(const core::Kernel& kernel, cl_uint index) const {
    if (!handle) return core::set_kernel_arg(kernel, index, nullptr);
    core::set_kernel_arg(kernel, index, handle);
}

const char* MemoryState::obstacle_to(Use use) const {
    if (whole_memory().is_with_gl) return "belongs to OpenGL until acquire_gl(…) takes it over";
    if (kind == ArgKind::svm) return "is still mapped; let its mapping go first";
    // OpenCL's rule is about when a command starts, not when it is enqueued.
    if (use.may_be_deferred) return nullptr;
    return whole_memory().mappings.obstacle_to_command(serial, bytes_in_whole(), use.writes);
}

void MemoryState::set_parent(detail::MemoryPointer viewed) {
    if (viewed) whole = viewed->whole;
    parent = std::move(viewed);
}

MappedBox MemoryState::bytes_in_whole() const {
    return parent ? parent->bytes_in_whole() : MappedBox::of_bytes(0, bytes);
}

void MemoryState::unmap(const DriverCall& call, std::span<std::byte> mapped) {
    core::enqueue_unmap_mem_object(call.queue, handle, mapped.data(), call.waits, call.out);
}

std::string MemoryState::describe(std::size_t element_bytes) const {
    return fmt::format("{} elements of {} bytes", bytes / element_bytes, element_bytes);
}

Queue MemoryState::default_queue() const {
    const std::scoped_lock lock(mutex_);
    return default_queue_;
}

void MemoryState::set_default_queue(const Queue& queue) {
    if (queue.context() != context) {
        throw Error(CL_INVALID_CONTEXT,
                    fmt::format("the {} belongs to another context than the queue for '{}'", noun,
                                queue.device().name()));
    }
    Queue previous = queue;  // Released after the lock is.
    const std::scoped_lock lock(mutex_);
    std::swap(default_queue_, previous);
}

Queue MemoryState::queue_for(const detail::CommandOptions& options, const char* operation) const {
    Queue queue = options.queue ? options.queue : default_queue();
    if (!queue) {
        throw Error(CL_INVALID_COMMAND_QUEUE,
                    fmt::format("{} has no queue: give the command queue(…), or the {} a default queue",
                                operation, noun));
    }
    return queue;
}

void enqueue_keeping(const Context& context, const core::Mem& first, const core::Mem& second,
                     const DriverCall& call, Enqueue enqueue) {
    if (!quirks_of(context).frees_buffers_in_use || detail::Access::state(context).closed_gates == 0)
        return enqueue(call);
    core::Event event;
    enqueue({call.queue, call.block, call.waits, event});
    detail::Access::state(Event(event)).subscribe([first, second] {});
    if (call.out) call.out.store(event.detach());
}

bool end_guard(const Queue& queue, const Submit& command) noexcept {
    try {
        detail::CommandOptions options;
        options.queue = queue;
        options.needs_event = true;
        const Event event = command(options);
        // A failure is the queue's to report.
        EventState& ending = detail::Access::state(event);
        if (detail::Access::state(queue.context()).closed_gates == 0) {
            ending.wait();
            return true;
        }
        if (is_held_by_user(detail::Access::state(queue))) {
            queue.flush();
            return false;
        }
        // A driver may tie queues together in ways that the graph does not show, so this wait has an end.
        constexpr std::chrono::seconds patience(2);
        return ending.wait_for(patience);
    } catch (...) {
        detail::report_unreceived(std::current_exception());
        return true;
    }
}

void check_host_access(const MemoryState& memory, const char* operation, bool reads, bool writes) {
    const MemFlags forbidding = MemFlags::host_no_access |
                                (reads ? MemFlags::host_write_only : MemFlags::none) |
                                (writes ? MemFlags::host_read_only : MemFlags::none);
    if (!has_any(memory.flags, forbidding)) return;
    throw Error(CL_INVALID_OPERATION,
                fmt::format("{} is not allowed, because the {} was made with {}", operation, memory.noun,
                            to_string(memory.flags & forbidding)));
}

void check_host_access(const MemoryState& memory, detail::Operation operation) {
    const bool reads = operation == detail::Operation::read, writes = operation == detail::Operation::write;
    if ((reads || writes) && has_any(memory.flags, host_access_flags))
        check_host_access(memory, name_of(operation), reads, writes);
}

Event submit_on_memory(MemoryState& memory, MemoryState* destination, detail::Operation operation,
                       std::size_t bytes, const detail::CommandOptions& options, Enqueue enqueue) {
    const Queue queue = memory.queue_for(options, name_of(operation));
    QueueState& state = detail::Access::state(queue);
    const Quirks& quirks = state.context_state().platform.quirks;
    Resource* const resources[] = {&memory, destination};
    const bool writes_own = operation == detail::Operation::write || operation == detail::Operation::fill;
    const Submission command{
        .operation = name_of(operation),
        .bytes = bytes,
        .resources = std::span(resources, destination ? 2 : 1),
        .written = writes_own ? &memory : destination,
        .is_empty = bytes == 0,
        .driver_can_block = operation == detail::Operation::read ||
                            (operation == detail::Operation::write && quirks.blocking_write_completes)};
    MemoryState& target = destination ? *destination : memory;
    const auto keeping = [&](const DriverCall& call) {
        enqueue_keeping(memory.context, memory.handle, target.handle, call, enqueue);
    };
    Event event = submit(state, options, command, quirks.frees_buffers_in_use ? Enqueue(keeping) : enqueue);
    if (bytes == target.bytes && operation != detail::Operation::read &&
        operation != detail::Operation::migrate)
        target.contents.is_outdated.store(true, std::memory_order_relaxed);
    return event;
}

}  // namespace internal

namespace detail {

const Context& context_of(const internal::MemoryState& memory) { return memory.context; }
MemFlags flags_of(const internal::MemoryState& memory) { return memory.flags; }
std::size_t size_bytes_of(const internal::MemoryState& memory) { return memory.bytes; }
cl_mem handle_of(const MemoryPointer& memory) noexcept { return memory ? memory->handle.raw() : nullptr; }
Queue default_queue_of(const internal::MemoryState& memory) { return memory.default_queue(); }
void set_default_queue(internal::MemoryState& memory, const Queue& queue) { memory.set_default_queue(queue); }

void throw_cannot_choose_block(Operation operation) {
    throw Error(
        CL_INVALID_VALUE,
        fmt::format("this {} takes no block(…), which is for maps and for transfers of named host memory",
                    internal::name_of(operation)));
}

KernelArg as_argument(const MemoryPointer& memory, const TypeInfo& element) {
    return internal::ArgAccess::object(memory->kind, &element, memory);
}

std::ostream& print(std::ostream& out, const MemoryPointer& memory, const char* type_name,
                    std::size_t element_bytes) {
    if (!memory) return out << "empty " << type_name;
    return out << type_name << " (" << memory->describe(element_bytes) << ", " << memory->flags << ')';
}

}  // namespace detail
}  // namespace oclpp
