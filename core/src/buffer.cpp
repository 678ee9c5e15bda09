// Buffer creation and plain transfers. A transfer asks the driver for the buffer's size only after it has
// failed.
#include <oclpp/core/buffer.hpp>

#include <oclpp/core/info.hpp>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "enqueue.hpp"

namespace oclpp::core::internal {
namespace {

/// The bytes of a slice, whose buffer must not be null.
ByteRange bytes_of_slice(const char* operation, const detail::BufferSlice& slice) {
    live(operation, slice.buffer);
    return to_bytes(operation, slice.element_bytes, slice.offset, slice.len);
}

/// What is wrong with `slice`; empty if nothing is.
std::string slice_fault(const detail::BufferSlice& slice) {
    if (slice.len == 0) return "the range holds no elements";
    const std::size_t len =
        get_mem_object_info(Mem::retain(slice.buffer), mem_info::size) / slice.element_bytes;
    if (slice.offset + slice.len <= len) return {};
    return fmt::format("{} elements at offset {} run past the end of a buffer of {}", slice.len, slice.offset,
                       len);
}

auto explain_slice(const detail::BufferSlice& slice) {
    return [&slice](cl_int status) {
        if (status != CL_INVALID_OPERATION)
            return status == CL_INVALID_VALUE ? slice_fault(slice) : std::string();
        return fmt::format("the buffer's flags are {}",
                           to_string(get_mem_object_info(Mem::retain(slice.buffer), mem_info::flags)));
    };
}

std::string explain_allocation(const Context& context, MemFlags flags, std::size_t size, cl_int status) {
    if (status == CL_INVALID_VALUE) return fmt::format("the flags {} do not go together", to_string(flags));
    if (status != CL_INVALID_BUFFER_SIZE) return {};
    cl_ulong limit = 0;
    for (const Device& device : get_context_info(context, context_info::devices)) {
        limit = std::max(limit, get_device_info(device, device_info::max_mem_alloc_size));
    }
    return fmt::format("a buffer must have 1 to {} bytes, but would have {}", limit, size);
}

}  // namespace
}  // namespace oclpp::core::internal

namespace oclpp::detail {

core::Mem new_buffer(const core::Context& context, const core::Properties* properties, MemFlags flags,
                     std::size_t element_bytes, std::size_t len, HostSource host) {
    using namespace core::internal;
    const char* operation = properties != nullptr ? "create_buffer_with_properties" : "create_buffer";
    auto* const raw = live(operation, context);
    if (properties != nullptr) Capabilities(operation, context).require(Version{3, 0});
    const std::size_t size = to_bytes(operation, element_bytes, 0, len).size;
    const auto explain = [&](cl_int status) { return explain_allocation(context, flags, size, status); };
    if (size == 0) check(CL_INVALID_BUFFER_SIZE, operation, explain);
    void* const data = initial_address(operation, host, flags);
    const auto call = [&](cl_int* status) {
        if (properties == nullptr) return clCreateBuffer(raw, bits(flags), size, data, status);
        const auto list = to_list(*properties);
        return clCreateBufferWithProperties(raw, properties->empty() ? nullptr : list.data(), bits(flags),
                                            size, data, status);
    };
    return create<core::Mem>(operation, call, explain);
}

core::Mem new_sub_buffer(const BufferSlice& slice, MemFlags flags) {
    using namespace core::internal;
    const char* operation = "create_sub_buffer";
    const ByteRange range = bytes_of_slice(operation, slice);
    if (const auto fault = slice_fault(slice); !fault.empty()) {
        fail(slice.len == 0 ? CL_INVALID_BUFFER_SIZE : CL_INVALID_VALUE, operation, fault);
    }
    const cl_buffer_region region{range.offset, range.size};
    return create<core::Mem>(
        operation,
        [&](cl_int* status) {
            return clCreateSubBuffer(slice.buffer, bits(flags), CL_BUFFER_CREATE_TYPE_REGION, &region,
                                     status);
        },
        [&](cl_int status) -> std::string {
            if (status == CL_INVALID_MEM_OBJECT)
                return "the parent must be a buffer, and no sub-buffer itself";
            if (status == CL_INVALID_VALUE)
                return fmt::format("the parent's flags do not allow {}", to_string(flags));
            if (status != CL_MISALIGNED_SUB_BUFFER_OFFSET) return {};
            const cl_uint alignment_bits = core::get_device_info(
                Capabilities(operation, slice.buffer).devices().front(), device_info::mem_base_addr_align);
            return fmt::format("offset {} is at byte {}, which is no multiple of {}", slice.offset,
                               range.offset, alignment_bits / 8);
        });
}

void read_buffer(const core::Queue& queue, const BufferSlice& slice, Block block, HostTarget host,
                 const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_read_buffer";
    auto* const raw = live(operation, queue);
    const ByteRange range = bytes_of_slice(operation, slice);
    const auto call = [&](auto... events) {
        return clEnqueueReadBuffer(raw, slice.buffer, blocking(block), range.offset, range.size,
                                   host.bytes.data(), events...);
    };
    enqueue(operation, wait, out, call, explain_slice(slice));
}

void write_buffer(const core::Queue& queue, const BufferSlice& slice, Block block, HostSource host,
                  const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_write_buffer";
    auto* const raw = live(operation, queue);
    const ByteRange range = bytes_of_slice(operation, slice);
    const void* const data = source_address(operation, host, block);
    const auto call = [&](auto... events) {
        return clEnqueueWriteBuffer(raw, slice.buffer, blocking(block), range.offset, range.size, data,
                                    events...);
    };
    enqueue(operation, wait, out, call, explain_slice(slice));
}

void fill_buffer(const core::Queue& queue, const BufferSlice& slice, std::span<const std::byte> pattern,
                 const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_fill_buffer";
    Capabilities(operation, queue).require(Version{1, 2});
    const ByteRange range = bytes_of_slice(operation, slice);
    check_pattern(operation, pattern, range);
    const auto call = [&](auto... events) {
        return clEnqueueFillBuffer(queue.raw(), slice.buffer, pattern.data(), pattern.size(), range.offset,
                                   range.size, events...);
    };
    enqueue(operation, wait, out, call, explain_slice(slice));
}

void copy_buffer(const core::Queue& queue, const BufferSlice& src, const BufferSlice& dst,
                 const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_copy_buffer";
    auto* const raw = live(operation, queue);
    const ByteRange from = bytes_of_slice(operation, src);
    const ByteRange to = bytes_of_slice(operation, dst);
    enqueue(
        operation, wait, out,
        [&](auto... events) {
            return clEnqueueCopyBuffer(raw, src.buffer, dst.buffer, from.offset, to.offset, from.size,
                                       events...);
        },
        [&](cl_int status) -> std::string {
            if (status != CL_INVALID_VALUE) return {};
            if (const auto fault = slice_fault(src); !fault.empty()) return "in the source, " + fault;
            if (const auto fault = slice_fault(dst); !fault.empty()) return "in the destination, " + fault;
            return {};
        });
}

void* map_buffer(const core::Queue& queue, const BufferSlice& slice, Block block, MapFlags flags,
                 const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_map_buffer";
    auto* const raw = live(operation, queue);
    const ByteRange range = bytes_of_slice(operation, slice);
    const auto call = [&](auto... rest) {
        return clEnqueueMapBuffer(raw, slice.buffer, blocking(block), bits(flags), range.offset, range.size,
                                  rest...);
    };
    return enqueue_map(operation, wait, out, call, explain_slice(slice));
}

}  // namespace oclpp::detail

void oclpp::core::enqueue_fill_buffer_bytes(const Queue& queue, const Mem& buffer,
                                            std::span<const std::byte> pattern, std::size_t offset_bytes,
                                            std::size_t len_bytes, const WaitList& wait, EventOut out) {
    detail::fill_buffer(queue, {buffer.raw(), 1, offset_bytes, len_bytes}, pattern, wait, out);
}
