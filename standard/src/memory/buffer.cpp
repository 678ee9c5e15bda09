// Creating and adopting buffers and sub-buffers.
#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "memory/creation.hpp"
#include "memory/linear_state.hpp"
#include "memory/ranges.hpp"
#include "transfer/staging.hpp"

namespace oclpp {
namespace {

using internal::LinearState;

core::Mem allocate_buffer(const Context& context, MemFlags flags, std::size_t bytes,
                          const detail::MemorySpec& spec) {
    const core::Context& handle = detail::Access::state(context).handle;
    flags = internal::flags_for_driver(context, flags);
    core::Mem buffer;
    internal::allocate_linear(context, "a buffer", bytes, [&] {
        buffer = has_any(flags, MemFlags::copy_host_ptr | MemFlags::use_host_ptr)
                     ? core::create_buffer(handle, flags, spec.host->bytes)
                     : core::create_buffer<std::byte>(handle, flags, bytes);
    });
    return buffer;
}

void check_sub_buffer_alignment(const Context& context, std::size_t element_bytes, std::size_t offset) {
    std::size_t alignment = 1;
    for (const Device& device : context.devices())
        alignment = std::max<std::size_t>(alignment, device.info(device_info::mem_base_addr_align) / 8);
    const std::size_t step = std::lcm(alignment, element_bytes) / element_bytes;
    if (offset % step == 0) return;
    const std::size_t below = offset - offset % step;
    throw Error(
        CL_MISALIGNED_SUB_BUFFER_OFFSET,
        fmt::format(
            "a sub-buffer cannot start at offset {}: it must be a multiple of {} elements ({} bytes), such "
            "as {} or {}",
            offset, step, step * element_bytes, below, below + step));
}

}  // namespace

namespace detail {

MemoryPointer create_buffer(const MemorySpec& memory, const LinearSpec& linear) {
    const Context context = internal::context_for(memory, "buffer");
    const std::size_t bytes = internal::bytes_for(memory, linear, "buffer");
    const MemFlags flags = internal::flags_for(memory, "buffer");
    const bool is_written = internal::is_better_written(memory, context);
    const MemFlags at_creation = is_written ? flags & ~MemFlags::copy_host_ptr : flags;
    MemoryPointer buffer = std::make_shared<LinearState>(
        context, bytes == 0 ? core::Mem() : allocate_buffer(context, at_creation, bytes, memory), bytes,
        flags);
    if (memory.host_in_place && bytes > 0)
        buffer->host_address = reinterpret_cast<std::uintptr_t>(memory.host->bytes.data());
    if (is_written) internal::write_first_contents(buffer, memory);
    internal::finish_creation(*buffer, memory);
    internal::apply_fill_val(buffer, linear);
    return buffer;
}

MemoryPointer adopt_buffer(core::Mem mem, std::size_t element_bytes, const Queue& queue) {
    if (!mem) return nullptr;
    if (const MemType type = core::get_mem_object_info(mem, mem_info::type); type != MemType::buffer)
        throw Error(CL_INVALID_MEM_OBJECT,
                    fmt::format("a Buffer cannot be made from a handle of type {}", to_string(type)));
    const std::size_t bytes = core::get_mem_object_info(mem, mem_info::size);
    check_whole_elements(bytes, element_bytes);

    const auto buffer = std::make_shared<LinearState>(
        Context(core::get_mem_object_info(mem, mem_info::context)), mem, bytes,
        internal::complete_flags(core::get_mem_object_info(mem, mem_info::flags), "buffer"));
    buffer->set_parent(adopt_buffer(core::get_mem_object_info(mem, mem_info::associated_memobject), 1, {}));
    if (buffer->parent) buffer->root_offset = core::get_mem_object_info(mem, mem_info::offset);
    if (queue) buffer->set_default_queue(queue);
    return buffer;
}

MemoryPointer create_sub_buffer(const MemoryPointer& parent, std::size_t element_bytes, std::size_t offset,
                                std::size_t len, MemFlags flags) {
    internal::check_run("a sub-buffer", offset, len, {parent->bytes / element_bytes, "a buffer"});
    if (len > 0) check_sub_buffer_alignment(parent->context, element_bytes, offset);

    // OpenCL has no sub-buffers of sub-buffers, so each is cut from the whole.
    const MemoryPointer& root = parent->parent ? parent->parent : parent;
    const std::size_t root_offset = LinearState::of(parent).root_offset + offset * element_bytes;
    const std::size_t bytes = len * element_bytes;
    flags = internal::flags_for_view(flags, parent->flags, "sub-buffer");
    const MemFlags driver_flags = internal::flags_for_driver(parent->context, flags);
    const auto part = std::make_shared<LinearState>(
        parent->context,
        len == 0 ? core::Mem() : core::create_sub_buffer(root->handle, driver_flags, root_offset, bytes),
        bytes, flags);
    part->set_parent(root);
    part->root_offset = root_offset;
    if (root->host_address != 0 && len > 0) part->host_address = root->host_address + root_offset;
    part->usage = root->usage;
    if (const Queue queue = parent->default_queue()) part->set_default_queue(queue);
    return part;
}

void check_whole_elements(std::size_t bytes, std::size_t element_bytes) {
    if (bytes % element_bytes == 0) return;
    throw Error(CL_INVALID_BUFFER_SIZE,
                fmt::format("a buffer of {} bytes does not hold a whole number of elements of {} bytes",
                            bytes, element_bytes));
}

}  // namespace detail
}  // namespace oclpp
