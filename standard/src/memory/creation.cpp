// Checks builders' options, and gives new memory its first contents.
#include "memory/creation.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "transfer/pool_state.hpp"
#include "workers.hpp"

namespace oclpp::internal {

Context context_for(const detail::MemorySpec& spec, const char* noun) {
    if (!spec.queue && !spec.context)
        throw Error(CL_INVALID_CONTEXT, fmt::format("the {}'s builder needs queue(…) or context(…)", noun));
    if (spec.queue && spec.context && spec.queue.context() != spec.context)
        throw Error(CL_INVALID_CONTEXT,
                    fmt::format("the {}'s builder was given a queue of another context", noun));
    return spec.queue ? spec.queue.context() : spec.context;
}

std::size_t bytes_for(const detail::MemorySpec& memory, const detail::LinearSpec& linear, const char* noun) {
    if (!memory.host) {
        const auto len = linear.len ? linear.len : linear.fallback_len;
        if (!len)
            throw Error(CL_INVALID_BUFFER_SIZE,
                        fmt::format("the {}'s builder needs len(…) or a host slice", noun));
        return detail::checked_product(*len, linear.element_bytes);
    }
    if (linear.fill)
        throw Error(CL_INVALID_VALUE,
                    fmt::format("the {}'s builder takes fill_val(…) or a host slice, not both", noun));
    const std::size_t host_len = memory.host->bytes.size() / linear.element_bytes;
    if (linear.len && *linear.len != host_len) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("the {}'s builder was given a len of {}, but a host slice of {} elements",
                                noun, *linear.len, host_len));
    }
    return memory.host->bytes.size();
}

MemFlags complete_flags(MemFlags flags, const char* noun) {
    for (const MemFlags group :
         {kernel_access_flags, host_access_flags, MemFlags::use_host_ptr | MemFlags::alloc_host_ptr}) {
        if (std::popcount(static_cast<cl_bitfield>(flags & group)) <= 1) continue;
        throw Error(CL_INVALID_VALUE,
                    fmt::format("the {}'s flags {} exclude each other", noun, to_string(flags & group)));
    }
    return has_any(flags, kernel_access_flags) ? flags : flags | MemFlags::read_write;
}

MemFlags flags_for(const detail::MemorySpec& spec, const char* noun) {
    MemFlags implied = MemFlags::none;
    if (spec.host) implied = spec.host_in_place ? MemFlags::use_host_ptr : MemFlags::copy_host_ptr;
    const MemFlags unmet = spec.flags & (MemFlags::use_host_ptr | MemFlags::copy_host_ptr) & ~implied;
    if (unmet != MemFlags::none) {
        throw Error(
            CL_INVALID_HOST_PTR,
            fmt::format("the {}'s flag {} needs {}", noun, to_string(unmet),
                        has(unmet, MemFlags::use_host_ptr) ? "use_host_slice(…)" : "copy_host_slice(…)"));
    }
    return complete_flags(spec.flags | implied, noun);
}

MemFlags flags_for_view(MemFlags own, MemFlags parent, const char* noun) {
    const auto refuse = [&](MemFlags asked, MemFlags given) {
        return Error(CL_INVALID_VALUE, fmt::format("the {} cannot be {}, because its buffer is {}", noun,
                                                   to_string(asked), to_string(given)));
    };
    if (const MemFlags foreign = own & ~(kernel_access_flags | host_access_flags); foreign != MemFlags::none)
        throw refuse(foreign, parent);
    for (const MemFlags group : {kernel_access_flags, host_access_flags}) {
        const MemFlags asked = own & group, given = parent & group;
        const bool allows_all = given == MemFlags::none || given == MemFlags::read_write;
        if (asked == MemFlags::none) {
            own |= given;
        } else if (!allows_all && asked != given && asked != MemFlags::host_no_access) {
            throw refuse(asked, given);
        }
    }
    return complete_flags(own, noun);
}

MemFlags flags_for_driver(const Context& context, MemFlags flags) {
    return context.platform().version() < Version{1, 2} ? flags & ~host_access_flags : flags;
}

void throw_if_too_large(const Context& context, const char* what, std::size_t bytes, cl_int status) {
    const Device& roomiest = *std::ranges::max_element(context.devices(), {}, &Device::max_allocation_bytes);
    if (bytes <= roomiest.max_allocation_bytes()) return;
    throw Error(status, fmt::format("{} of {} bytes is larger than the {} that '{}' can allocate at once",
                                    what, bytes, roomiest.max_allocation_bytes(), roomiest.name()));
}

void retry_while_pools_give_way(const Context& context, const detail::Function<void()>& allocate) {
    for (;;) {
        try {
            return allocate();
        } catch (const Error& error) {
            if (!free_pooled_memory(context, error.status())) throw;
        }
    }
}

void allocate_linear(const Context& context, const char* what, std::size_t bytes,
                     const detail::Function<void()>& allocate) {
    // NVIDIA takes a size past all memory, and fails at the first use.
    const auto holds = [&](const Device& device) { return bytes <= device.global_memory_bytes(); };
    if (std::ranges::none_of(context.devices(), holds))
        throw_if_too_large(context, what, bytes, CL_INVALID_BUFFER_SIZE);
    retry_while_pools_give_way(context, [&] {
        try {
            allocate();
        } catch (const Error&) {
            throw_if_too_large(context, what, bytes, CL_INVALID_BUFFER_SIZE);
            throw;
        }
    });
}

void finish_creation(MemoryState& memory, const detail::MemorySpec& spec) {
    if (spec.queue) memory.set_default_queue(spec.queue);
    if (!spec.host_in_place || !spec.host->owner || !memory.handle) return;
    // Commands may outlive this object, and only the driver knows when they are over. The container's
    // destructor is user code, so it runs on one of our threads.
    core::set_mem_object_destructor_callback(
        memory.handle, [owner = spec.host->owner]() mutable { post([owner = std::move(owner)] {}); });
}

void initialise(const MemoryState& memory, const Submit& command) {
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

void apply_fill_val(const detail::MemoryPointer& memory, const detail::LinearSpec& linear) {
    if (!linear.fill || memory->bytes == 0) return;
    const detail::BufferRequest fill{.memory = memory,
                                     .element_bytes = linear.element_bytes,
                                     .operation = detail::Operation::fill,
                                     .host = *linear.fill};
    initialise(*memory, [&](const detail::CommandOptions& options) { return submit_request(fill, options); });
}

}  // namespace oclpp::internal
