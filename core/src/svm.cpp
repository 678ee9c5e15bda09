// Allocation of shared virtual memory, and the commands on it.
#include <oclpp/core/svm.hpp>

#include <bit>
#include <cstdint>
#include <mutex>

#include "arguments.hpp"
#include "callback.hpp"
#include "capabilities.hpp"
#include "enqueue.hpp"

namespace oclpp::core {
namespace {

// On NVIDIA (580) an allocation can fail while another thread frees one.
constinit std::mutex svm_allocator_mutex;

template <class Raw>
Raw with_svm(const char* operation, const Handle<Raw>& handle, Version version = {2, 0}) {
    internal::Capabilities(operation, handle).require(version, Feature::svm);
    return handle.raw();
}

using SvmFreeSignature = void(std::span<void* const>);

void CL_CALLBACK run_svm_free(cl_command_queue, cl_uint count, void** pointers, void* data) {
    internal::call_once<SvmFreeSignature>(data, std::span<void* const>(pointers, count));
}

}  // namespace

void svm_free(const Context& context, void* pointer) {
    auto* const raw = with_svm(__func__, context);
    const std::scoped_lock lock(svm_allocator_mutex);
    clSVMFree(raw, pointer);
}

void enqueue_svm_free(const Queue& queue, std::span<void* const> pointers,
                      detail::Function<SvmFreeSignature> free, const WaitList& wait, EventOut out) {
    const char* operation = __func__;
    auto* const raw = with_svm(operation, queue);
    std::vector<void*> list(pointers.begin(), pointers.end());
    internal::enqueue(operation, wait, out, [&](auto... events) {
        const auto attach = [&](void* data) {
            return clEnqueueSVMFree(raw, static_cast<cl_uint>(list.size()),
                                    list.empty() ? nullptr : list.data(),
                                    data != nullptr ? run_svm_free : nullptr, data, events...);
        };
        return free ? internal::hand_over(operation, free, attach) : attach(nullptr);
    });
}

void enqueue_svm_mem_fill_bytes(const Queue& queue, std::span<std::byte> svm,
                                std::span<const std::byte> pattern, const WaitList& wait, EventOut out) {
    const char* operation = "enqueue_svm_mem_fill";
    auto* const raw = with_svm(operation, queue);
    internal::check_pattern(operation, pattern, {std::bit_cast<std::uintptr_t>(svm.data()), svm.size()});
    internal::enqueue(operation, wait, out, [&](auto... events) {
        return clEnqueueSVMMemFill(raw, svm.data(), pattern.data(), pattern.size(), svm.size(), events...);
    });
}

void enqueue_svm_map(const Queue& queue, Block block, MapFlags flags, detail::HostTarget svm,
                     const WaitList& wait, EventOut out) {
    auto* const raw = with_svm(__func__, queue);
    internal::enqueue(__func__, wait, out, [&](auto... events) {
        return clEnqueueSVMMap(raw, internal::blocking(block), internal::bits(flags), svm.bytes.data(),
                               svm.bytes.size(), events...);
    });
}

void enqueue_svm_unmap(const Queue& queue, void* mapped, const WaitList& wait, EventOut out) {
    auto* const raw = with_svm(__func__, queue);
    internal::enqueue(__func__, wait, out,
                      [&](auto... events) { return clEnqueueSVMUnmap(raw, mapped, events...); });
}

void enqueue_svm_migrate_mem(const Queue& queue, std::span<const std::span<const std::byte>> ranges,
                             MigrationFlags flags, const WaitList& wait, EventOut out) {
    auto* const raw = with_svm(__func__, queue, {2, 1});
    internal::Capabilities(__func__, queue).require({2, 1}, &cl_icd_dispatch::clEnqueueSVMMigrateMem);
    if (ranges.empty()) internal::fail(CL_INVALID_VALUE, __func__, "no range was given");
    std::vector<const void*> pointers;
    std::vector<std::size_t> sizes;
    for (const auto range : ranges) {
        pointers.push_back(range.data());
        sizes.push_back(range.size());
    }
    internal::enqueue(__func__, wait, out, [&](auto... events) {
        return clEnqueueSVMMigrateMem(raw, static_cast<cl_uint>(ranges.size()), pointers.data(), sizes.data(),
                                      internal::bits(flags), events...);
    });
}

}  // namespace oclpp::core

namespace oclpp::detail {

void* allocate_svm(const core::Context& context, MemFlags flags, std::size_t element_bytes, std::size_t len,
                   cl_uint alignment_bytes) {
    using namespace core::internal;
    const char* operation = "svm_alloc";
    auto* const raw = core::with_svm(operation, context);
    const std::size_t size = to_bytes(operation, element_bytes, 0, len).size;
    if (size == 0) fail(CL_INVALID_BUFFER_SIZE, operation, "an allocation needs at least one element");
    std::unique_lock lock(core::svm_allocator_mutex);
    void* const pointer = clSVMAlloc(raw, bits(flags), size, alignment_bytes);
    lock.unlock();
    // The C function gives no status.
    if (pointer == nullptr) {
        refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, operation,
               "the devices do not allocate {} bytes with the flags {} and an alignment of {}", size,
               to_string(flags), alignment_bytes);
    }
    return pointer;
}

void copy_svm(const core::Queue& queue, Block block, HostTarget dst, HostSource src, const WaitList& wait,
              EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_svm_memcpy";
    auto* const raw = core::with_svm(operation, queue);
    if (dst.bytes.size() != src.bytes.size()) {
        refuse(CL_INVALID_VALUE, operation, "the source has {} bytes, but the destination has {}",
               src.bytes.size(), dst.bytes.size());
    }
    const void* const data = source_address(operation, src, block);
    enqueue(operation, wait, out, [&](auto... events) {
        return clEnqueueSVMMemcpy(raw, blocking(block), dst.bytes.data(), data, dst.bytes.size(), events...);
    });
}

}  // namespace oclpp::detail
