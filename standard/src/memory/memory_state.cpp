// Default queues, and the common steps of creating memory and submitting its commands.
#include "memory/memory_state.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "kernel/arg_access.hpp"
#include "memory/ranges.hpp"
#include "workers.hpp"

namespace oclpp {
namespace internal {

MemoryState::MemoryState(Context context, ArgKind kind, const char* noun, core::Mem handle, std::size_t bytes,
                         MemFlags flags)
    : Resource(std::move(context), noun), kind(kind), handle(std::move(handle)), bytes(bytes), flags(flags) {}

void MemoryState::bind(const core::Kernel& kernel, cl_uint index) const {
    if (!handle) return core::set_kernel_arg(kernel, index, nullptr);
    core::set_kernel_arg(kernel, index, handle);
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

Context context_for(const detail::MemorySpec& spec, const char* noun) {
    if (!spec.queue && !spec.context)
        throw Error(CL_INVALID_CONTEXT, fmt::format("the {}'s builder needs queue(…) or context(…)", noun));
    if (spec.queue && spec.context && spec.queue.context() != spec.context)
        throw Error(CL_INVALID_CONTEXT,
                    fmt::format("the {}'s builder was given a queue of another context", noun));
    return spec.queue ? spec.queue.context() : spec.context;
}

MemFlags flags_for(const detail::MemorySpec& spec, const char* noun) {
    const MemFlags implied = !spec.host           ? MemFlags::none
                             : spec.host_in_place ? MemFlags::use_host_ptr
                                                  : MemFlags::copy_host_ptr;
    const MemFlags unmet = spec.flags & (MemFlags::use_host_ptr | MemFlags::copy_host_ptr) & ~implied;
    if (unmet != MemFlags::none) {
        throw Error(
            CL_INVALID_HOST_PTR,
            fmt::format("the {}'s flag {} needs {}", noun, to_string(unmet),
                        has(unmet, MemFlags::use_host_ptr) ? "use_host_slice(…)" : "copy_host_slice(…)"));
    }
    const bool has_access =
        has_any(spec.flags, MemFlags::read_write | MemFlags::read_only | MemFlags::write_only);
    return spec.flags | implied | (has_access ? MemFlags::none : MemFlags::read_write);
}

void explain_allocation_failure(const Context& context, const char* what, std::size_t bytes, cl_int status) {
    const Device& roomiest = *std::ranges::max_element(context.devices(), {}, &Device::max_allocation_bytes);
    if (bytes <= roomiest.max_allocation_bytes()) return;
    throw Error(status, fmt::format("{} of {} bytes is larger than the {} that '{}' can allocate at once",
                                    what, bytes, roomiest.max_allocation_bytes(), roomiest.name()));
}

void finish_creation(MemoryState& memory, const detail::MemorySpec& spec) {
    if (spec.queue) memory.set_default_queue(spec.queue);
    if (!spec.host_in_place || !spec.host->owner || !memory.handle) return;
    // Commands may outlive this object, and only the driver knows when they are over. The container's
    // destructor is user code, so it runs on one of our threads.
    core::set_mem_object_destructor_callback(
        memory.handle, [owner = spec.host->owner]() mutable { post([owner = std::move(owner)] {}); });
}

void initialise(const MemoryState& memory,
                const detail::Function<Event(const detail::CommandOptions&)>& command) {
    detail::CommandOptions options;
    options.needs_event = true;
    options.queue = memory.default_queue();
    if (!options.queue) {
        options.queue = Queue(memory.context);
    } else if (detail::Access::state(memory.context).closed_gates > 0) {
        options.queue = Queue(memory.context, options.queue.device());  // Its own may be held up for ever.
    }
    command(options).wait_for();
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

Event submit_on_memory(MemoryState& memory, MemoryState* destination, detail::Operation operation,
                       std::size_t bytes, const detail::CommandOptions& options, Enqueue enqueue) {
    const Queue queue = memory.queue_for(options, name_of(operation));
    QueueState& state = detail::Access::state(queue);
    Resource* const resources[] = {&memory, destination};
    const bool driver_can_block = operation == detail::Operation::read ||
                                  (operation == detail::Operation::write &&
                                   state.context_state().platform.quirks.blocking_write_completes);
    return submit(state, options,
                  {.operation = name_of(operation),
                   .bytes = bytes,
                   .resources = resources,
                   .is_empty = bytes == 0,
                   .driver_can_block = driver_can_block},
                  enqueue);
}

}  // namespace internal

namespace detail {

const Context& context_of(const internal::MemoryState& memory) { return memory.context; }
MemFlags flags_of(const internal::MemoryState& memory) { return memory.flags; }
std::size_t size_bytes_of(const internal::MemoryState& memory) { return memory.bytes; }
cl_mem handle_of(const MemoryPointer& memory) noexcept { return memory ? memory->handle.raw() : nullptr; }
Queue default_queue_of(const internal::MemoryState& memory) { return memory.default_queue(); }
void set_default_queue(internal::MemoryState& memory, const Queue& queue) { memory.set_default_queue(queue); }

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
