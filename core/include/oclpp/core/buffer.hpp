// Making buffers, and reading, writing, filling, copying and mapping them. Offsets and lengths count
// elements.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <oclpp/core/host_range.hpp>
#include <oclpp/core/mem.hpp>
#include <oclpp/core/property.hpp>

namespace oclpp::detail {

/// A run of a buffer's elements, whatever their type.
struct BufferSlice {
    cl_mem buffer;
    std::size_t element_bytes;
    std::size_t offset;
    std::size_t len;
};

template <class T>
BufferSlice slice_of(const core::Buffer<T>& buffer, std::size_t offset, std::size_t len) noexcept {
    return {buffer.raw(), sizeof(T), offset, len};
}

/// With null `properties`, this is the call that every version has.
core::Mem new_buffer(const core::Context& context, const core::Properties* properties, MemFlags flags,
                     std::size_t element_bytes, std::size_t len, HostSource host = {});
core::Mem new_sub_buffer(const BufferSlice& slice, MemFlags flags);
void read_buffer(const core::Queue& queue, const BufferSlice& slice, Block block, HostTarget host,
                 const WaitList& wait, EventOut out);
void write_buffer(const core::Queue& queue, const BufferSlice& slice, Block block, HostSource host,
                  const WaitList& wait, EventOut out);
void fill_buffer(const core::Queue& queue, const BufferSlice& slice, std::span<const std::byte> pattern,
                 const WaitList& wait, EventOut out);
void copy_buffer(const core::Queue& queue, const BufferSlice& src, const BufferSlice& dst,
                 const WaitList& wait, EventOut out);
void* map_buffer(const core::Queue& queue, const BufferSlice& slice, Block block, MapFlags flags,
                 const WaitList& wait, EventOut out);

}  // namespace oclpp::detail

namespace oclpp::core {

/// A buffer of `len` elements, whose contents are unspecified.
template <Element T>
Buffer<T> create_buffer(const Context& context, MemFlags flags, std::size_t len) {
    return Buffer<T>(detail::new_buffer(context, nullptr, flags, sizeof(T), len));
}

/// A buffer as long as `host`. The flags hold `copy_host_ptr`, or `use_host_ptr` if `host` outlives the
/// buffer.
template <HostRange R, class T = detail::ElementOf<R>>
Buffer<T> create_buffer(const Context& context, MemFlags flags, R&& host) {
    const std::size_t len = std::size(host);
    return Buffer<T>(detail::new_buffer(context, nullptr, flags, sizeof(T), len, std::forward<R>(host)));
}

/// `create_buffer` with the properties of an extension (OpenCL 3.0).
///@{
template <Element T>
Buffer<T> create_buffer_with_properties(const Context& context, const Properties& properties, MemFlags flags,
                                        std::size_t len) {
    return Buffer<T>(detail::new_buffer(context, &properties, flags, sizeof(T), len));
}
template <HostRange R, class T = detail::ElementOf<R>>
Buffer<T> create_buffer_with_properties(const Context& context, const Properties& properties, MemFlags flags,
                                        R&& host) {
    const std::size_t len = std::size(host);
    return Buffer<T>(detail::new_buffer(context, &properties, flags, sizeof(T), len, std::forward<R>(host)));
}
///@}

/// A buffer that is part of another. `offset` must suit a device's `mem_base_addr_align`; flags not given are
/// inherited.
template <Element T>
Buffer<T> create_sub_buffer(const Buffer<T>& buffer, MemFlags flags, std::size_t offset, std::size_t len) {
    return Buffer<T>(detail::new_sub_buffer(detail::slice_of(buffer, offset, len), flags));
}

/// Fills `host` with the elements from `offset` on.
template <Element T, detail::HostTargetOf<T> R>
void enqueue_read_buffer(const Queue& queue, const Buffer<T>& buffer, Block block, std::size_t offset,
                         R&& host, const WaitList& wait = {}, EventOut out = {}) {
    detail::read_buffer(queue, detail::slice_of(buffer, offset, std::size(host)), block, host, wait, out);
}

/// Writes all of `host` at `offset`. A temporary container needs `Block::yes`.
template <Element T, HostRangeOf<T> R>
void enqueue_write_buffer(const Queue& queue, const Buffer<T>& buffer, Block block, std::size_t offset,
                          R&& host, const WaitList& wait = {}, EventOut out = {}) {
    const auto slice = detail::slice_of(buffer, offset, std::size(host));
    detail::write_buffer(queue, slice, block, std::forward<R>(host), wait, out);
}

/// Sets `len` elements to `value`, whose size is a power of two up to 128 (OpenCL 1.2).
template <Element T>
void enqueue_fill_buffer(const Queue& queue, const Buffer<T>& buffer, const std::type_identity_t<T>& value,
                         std::size_t offset, std::size_t len, const WaitList& wait = {}, EventOut out = {}) {
    detail::fill_buffer(queue, detail::slice_of(buffer, offset, len), detail::bytes_of(value), wait, out);
}

/// Repeats `pattern` over a range of bytes, whose offset and length are multiples of its size (OpenCL 1.2).
void enqueue_fill_buffer_bytes(const Queue& queue, const Mem& buffer, std::span<const std::byte> pattern,
                               std::size_t offset_bytes, std::size_t len_bytes, const WaitList& wait = {},
                               EventOut out = {});

/// Copies `len` elements. Within one buffer, the two ranges must not overlap.
template <Element T>
void enqueue_copy_buffer(const Queue& queue, const Buffer<T>& src, const Buffer<T>& dst,
                         std::size_t src_offset, std::size_t dst_offset, std::size_t len,
                         const WaitList& wait = {}, EventOut out = {}) {
    detail::copy_buffer(queue, detail::slice_of(src, src_offset, len), detail::slice_of(dst, dst_offset, len),
                        wait, out);
}

/// Maps `len` elements. They may be used from when the command is complete until `enqueue_unmap_mem_object`.
template <Element T>
[[nodiscard]] std::span<T> enqueue_map_buffer(const Queue& queue, const Buffer<T>& buffer, Block block,
                                              MapFlags flags, std::size_t offset, std::size_t len,
                                              const WaitList& wait = {}, EventOut out = {}) {
    void* mapped = detail::map_buffer(queue, detail::slice_of(buffer, offset, len), block, flags, wait, out);
    return {static_cast<T*>(mapped), len};
}

}  // namespace oclpp::core
