// Making kernels, setting their arguments and launching them.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <oclpp/core/dims.hpp>
#include <oclpp/core/event_out.hpp>
#include <oclpp/core/function.hpp>
#include <oclpp/core/handle_list.hpp>
#include <oclpp/core/wait_list.hpp>

namespace oclpp::detail {

void set_local_arg(const core::Kernel& kernel, cl_uint index, std::size_t element_bytes, std::size_t len);

}  // namespace oclpp::detail

namespace oclpp::core {

/// The kernel `name` of a built program.
Kernel create_kernel(const Program& program, std::string_view name);

/// Every kernel of a built program.
std::vector<Kernel> create_kernels_in_program(const Program& program);

/// A new kernel with a copy of this one's arguments (OpenCL 2.1).
Kernel clone_kernel(const Kernel& kernel);

/// Sets an argument to a copy of `bytes`.
void set_kernel_arg_bytes(const Kernel& kernel, cl_uint index, std::span<const std::byte> bytes);

/// Sets an argument to a value, a memory object, a sampler, a device queue or a null pointer. As in C, the
/// type is not checked, the object is not kept alive, and only one thread at a time may set a kernel's
/// arguments.
///@{
template <Element T>
void set_kernel_arg(const Kernel& kernel, cl_uint index, const T& value) {
    set_kernel_arg_bytes(kernel, index, detail::bytes_of(value));
}
void set_kernel_arg(const Kernel& kernel, cl_uint index, const Mem& mem);
void set_kernel_arg(const Kernel& kernel, cl_uint index, const Sampler& sampler);
void set_kernel_arg(const Kernel& kernel, cl_uint index, const Queue& queue);
void set_kernel_arg(const Kernel& kernel, cl_uint index, std::nullptr_t);
///@}

/// Gives a `local` pointer room for `len` elements in each work-group.
template <Element T>
void set_kernel_arg_local(const Kernel& kernel, cl_uint index, std::size_t len) {
    detail::set_local_arg(kernel, index, sizeof(T), len);
}

/// Sets an argument to an address in shared virtual memory (OpenCL 2.0, `Feature::svm`).
void set_kernel_arg_svm_pointer(const Kernel& kernel, cl_uint index, const void* pointer);

/// Names the SVM allocations that the kernel reaches other than through its arguments (OpenCL 2.0,
/// `Feature::svm`).
void set_kernel_exec_info(const Kernel& kernel, std::span<void* const> svm_pointers);

/// Sets any execution info by number, such as `CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM` (OpenCL 2.0).
void set_kernel_exec_info(const Kernel& kernel, cl_uint key, std::span<const std::byte> value);

/// Launches `kernel` over `global_size`. The offset and the local size are `{}`, or of the same rank.
void enqueue_kernel(const Queue& queue, const Kernel& kernel, const Dims& global_offset,
                    const Dims& global_size, const Dims& local_size = {}, const WaitList& wait = {},
                    EventOut out = {});

/// Launches `kernel` as a single work-item.
void enqueue_task(const Queue& queue, const Kernel& kernel, const WaitList& wait = {}, EventOut out = {});

/// Runs `function` as a command, with the address of each of `buffers` (`Feature::native_kernels`).
void enqueue_native_kernel(const Queue& queue,
                           detail::Function<void(std::span<void* const> buffers)> function,
                           const detail::MemList& buffers = {}, const WaitList& wait = {}, EventOut out = {});

}  // namespace oclpp::core
