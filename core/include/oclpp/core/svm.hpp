// Shared virtual memory: allocations that have one address on the host and on the devices.
// All of it needs OpenCL 2.0 and `Feature::svm`.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <oclpp/core/host_range.hpp>
#include <oclpp/core/mem.hpp>

namespace oclpp::detail {

void* allocate_svm(const core::Context& context, MemFlags flags, std::size_t element_bytes, std::size_t len,
                   cl_uint alignment_bytes);
void copy_svm(const core::Queue& queue, Block block, HostTarget dst, HostSource src, const WaitList& wait,
              EventOut out);

}  // namespace oclpp::detail

namespace oclpp::core {

/// `len` elements of unspecified contents, for the caller to free. An alignment of 0 suits every OpenCL type.
template <Element T>
[[nodiscard]] std::span<T> svm_alloc(const Context& context, MemFlags flags, std::size_t len,
                                     cl_uint alignment_bytes = 0) {
    return {static_cast<T*>(detail::allocate_svm(context, flags, sizeof(T), len, alignment_bytes)), len};
}

/// Frees an allocation at once, so no command may still use it.
void svm_free(const Context& context, void* pointer);

/// Frees allocations as a command. Given `free`, the driver leaves the freeing to that.
void enqueue_svm_free(const Queue& queue, std::span<void* const> pointers,
                      detail::Function<void(std::span<void* const> pointers)> free = {},
                      const WaitList& wait = {}, EventOut out = {});

/// Copies `src` to `dst`, which is as long. Each is shared or host memory, and they must not overlap.
template <HostRange Src, detail::HostTargetOf<detail::ElementOf<Src>> Dst>
void enqueue_svm_memcpy(const Queue& queue, Block block, Dst&& dst, Src&& src, const WaitList& wait = {},
                        EventOut out = {}) {
    detail::copy_svm(queue, block, dst, std::forward<Src>(src), wait, out);
}

/// Repeats `pattern` over `svm`. Its size is a power of two up to 128, of which the address and length are
/// multiples.
void enqueue_svm_mem_fill_bytes(const Queue& queue, std::span<std::byte> svm,
                                std::span<const std::byte> pattern, const WaitList& wait = {},
                                EventOut out = {});

/// Sets each element of `svm` to `value`, whose size is a power of two up to 128.
template <Element T>
void enqueue_svm_mem_fill(const Queue& queue, std::span<T> svm, const std::type_identity_t<T>& value,
                          const WaitList& wait = {}, EventOut out = {}) {
    enqueue_svm_mem_fill_bytes(queue, std::as_writable_bytes(svm), detail::bytes_of(value), wait, out);
}

/// Lets the host use a range of coarse-grained memory, from when the command is complete until it is
/// unmapped.
void enqueue_svm_map(const Queue& queue, Block block, MapFlags flags, detail::HostTarget svm,
                     const WaitList& wait = {}, EventOut out = {});

/// Ends the mapping that starts at `mapped`.
void enqueue_svm_unmap(const Queue& queue, void* mapped, const WaitList& wait = {}, EventOut out = {});

/// Moves ranges to the queue's device, or to the host (OpenCL 2.1). An empty range stands for its whole
/// allocation.
void enqueue_svm_migrate_mem(const Queue& queue, std::span<const std::span<const std::byte>> ranges,
                             MigrationFlags flags = {}, const WaitList& wait = {}, EventOut out = {});

}  // namespace oclpp::core
