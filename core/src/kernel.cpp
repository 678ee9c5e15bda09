// Kernel creation, arguments and launches.
#include <oclpp/core/kernel.hpp>

#include <bit>

#include <oclpp/core/info.hpp>

#include "arguments.hpp"
#include "callback.hpp"
#include "capabilities.hpp"
#include "enqueue.hpp"

namespace oclpp::core {
namespace {

std::string describe_kernel(const Kernel& kernel) {
    return fmt::format("kernel '{}'", get_kernel_info(kernel, kernel_info::function_name));
}

void set_raw_arg(const Kernel& kernel, cl_uint index, std::size_t size, const void* value) {
    const char* operation = "set_kernel_arg";
    internal::check(
        clSetKernelArg(internal::live(operation, kernel), index, size, value), operation, [&](cl_int status) {
            return internal::with_usual_cause(
                fmt::format("{} refused {} bytes as argument {}", describe_kernel(kernel), size, index),
                status);
        });
}

template <class Raw>
void set_handle_arg(const Kernel& kernel, cl_uint index, const Handle<Raw>& handle) {
    const Raw raw = internal::live("set_kernel_arg", handle);
    set_raw_arg(kernel, index, sizeof(Raw), static_cast<const void*>(&raw));
}

std::string describe_launch(const Kernel& kernel, const Dims& offset, const Dims& global, const Dims& local) {
    return fmt::format("{} with global size {}, local size {} and offset {}", describe_kernel(kernel),
                       to_string(global), to_string(local), to_string(offset));
}

using NativeSignature = void(std::span<void* const>);

/// A native kernel's argument block is an array of pointers: the function, the number of buffers, and the
/// buffers.
constexpr std::size_t native_header_len = 2;

void CL_CALLBACK run_native_kernel(void* arguments) {
    void* const* block = static_cast<void* const*>(arguments);
    internal::call_once<NativeSignature>(
        block[0], std::span(block + native_header_len, std::bit_cast<std::uintptr_t>(block[1])));
}

}  // namespace

Kernel create_kernel(const Program& program, std::string_view name) {
    auto* const raw = internal::live(__func__, program);
    const std::string text(name);
    return internal::create<Kernel>(
        __func__, [&](cl_int* status) { return clCreateKernel(raw, text.c_str(), status); },
        [&](cl_int status) {
            if (status != CL_INVALID_KERNEL_NAME) return std::string();
            std::vector<std::string> names;
            for (const Kernel& kernel : create_kernels_in_program(program)) {
                names.push_back(get_kernel_info(kernel, kernel_info::function_name));
            }
            return fmt::format("the program has no kernel '{}'; it has {{{}}}", name, fmt::join(names, ", "));
        });
}

std::vector<Kernel> create_kernels_in_program(const Program& program) {
    auto* const raw = internal::live(__func__, program);
    return internal::adopt_all(internal::list<cl_kernel>(
        __func__, [&](auto... answer) { return clCreateKernelsInProgram(raw, answer...); }));
}

Kernel clone_kernel(const Kernel& kernel) {
    internal::Capabilities(__func__, kernel).require({2, 1}, &cl_icd_dispatch::clCloneKernel);
    return internal::create<Kernel>(__func__,
                                    [&](cl_int* status) { return clCloneKernel(kernel.raw(), status); });
}

void set_kernel_arg_bytes(const Kernel& kernel, cl_uint index, std::span<const std::byte> bytes) {
    set_raw_arg(kernel, index, bytes.size(), bytes.data());
}

void set_kernel_arg(const Kernel& kernel, cl_uint index, const Mem& mem) {
    set_handle_arg(kernel, index, mem);
}

void set_kernel_arg(const Kernel& kernel, cl_uint index, const Sampler& sampler) {
    set_handle_arg(kernel, index, sampler);
}

void set_kernel_arg(const Kernel& kernel, cl_uint index, const Queue& queue) {
    set_handle_arg(kernel, index, queue);
}

void set_kernel_arg(const Kernel& kernel, cl_uint index, std::nullptr_t) {
    cl_mem none = nullptr;
    set_raw_arg(kernel, index, sizeof(cl_mem), static_cast<const void*>(&none));
}

void set_kernel_arg_svm_pointer(const Kernel& kernel, cl_uint index, const void* pointer) {
    internal::Capabilities(__func__, kernel).require({2, 0}, Feature::svm);
    internal::check(clSetKernelArgSVMPointer(kernel.raw(), index, pointer), __func__, [&](cl_int status) {
        return internal::with_usual_cause(
            fmt::format("{} refused {} as argument {}", describe_kernel(kernel), pointer, index), status);
    });
}

void set_kernel_exec_info(const Kernel& kernel, cl_uint key, std::span<const std::byte> value) {
    const internal::Capabilities capabilities(__func__, kernel);
    const bool about_svm =
        key == CL_KERNEL_EXEC_INFO_SVM_PTRS || key == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
    if (about_svm) capabilities.require({2, 0}, Feature::svm);
    capabilities.require({2, 0}, &cl_icd_dispatch::clSetKernelExecInfo);
    internal::check(clSetKernelExecInfo(kernel.raw(), key, value.size(), value.data()), __func__);
}

void set_kernel_exec_info(const Kernel& kernel, std::span<void* const> svm_pointers) {
    set_kernel_exec_info(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, std::as_bytes(svm_pointers));
}

void enqueue_kernel(const Queue& queue, const Kernel& kernel, const Dims& global_offset,
                    const Dims& global_size, const Dims& local_size, const WaitList& wait, EventOut out) {
    auto* const raw_queue = internal::live(__func__, queue);
    auto* const raw_kernel = internal::live(__func__, kernel);
    const auto describe = [&] { return describe_launch(kernel, global_offset, global_size, local_size); };
    const auto fits = [&](const Dims& dims) {
        return dims.is_unspecified() || dims.rank() == global_size.rank();
    };
    if (global_size.is_unspecified()) {
        internal::refuse(CL_INVALID_GLOBAL_WORK_SIZE, __func__, "{} has no global size",
                         describe_kernel(kernel));
    }
    if (!fits(global_offset) || !fits(local_size)) {
        internal::refuse(CL_INVALID_WORK_DIMENSION, __func__,
                         "{}: these differ in their number of dimensions", describe());
    }
    // Drivers divide by it.
    if (local_size.empty())
        internal::refuse(CL_INVALID_WORK_GROUP_SIZE, __func__, "{}: a local size is 0", describe());

    const auto offset = global_offset.as_origin();
    const auto global = global_size.as_region();
    const auto local = local_size.as_region();
    internal::enqueue(
        __func__, wait, out,
        [&](auto... events) {
            return clEnqueueNDRangeKernel(raw_queue, raw_kernel, static_cast<cl_uint>(global_size.rank()),
                                          global_offset.is_unspecified() ? nullptr : offset.data(),
                                          global.data(), local_size.is_unspecified() ? nullptr : local.data(),
                                          events...);
        },
        [&](cl_int status) { return internal::with_usual_cause(describe(), status); });
}

void enqueue_task(const Queue& queue, const Kernel& kernel, const WaitList& wait, EventOut out) {
    auto* const raw_queue = internal::live(__func__, queue);
    auto* const raw_kernel = internal::live(__func__, kernel);
    internal::enqueue(
        __func__, wait, out, [&](auto... events) { return clEnqueueTask(raw_queue, raw_kernel, events...); },
        [&](cl_int status) { return internal::with_usual_cause(describe_kernel(kernel), status); });
}

void enqueue_native_kernel(const Queue& queue, detail::Function<NativeSignature> function,
                           const detail::MemList& buffers, const WaitList& wait, EventOut out) {
    const char* operation = __func__;
    internal::Capabilities(operation, queue).require(Feature::native_kernels);
    const auto mems = internal::live(operation, buffers);
    // The driver copies the block, and puts each buffer's address in place of its handle.
    std::vector<void*> block(native_header_len + mems.count);
    std::vector<const void*> places(mems.count);
    block[1] = std::bit_cast<void*>(std::uintptr_t{mems.count});
    for (std::size_t i = 0; i < mems.count; ++i) {
        block[native_header_len + i] = mems.data[i];
        places[i] = static_cast<const void*>(&block[native_header_len + i]);
    }
    internal::enqueue(operation, wait, out, [&](auto... events) {
        return internal::hand_over(operation, function, [&](void* data) {
            block[0] = data;
            return clEnqueueNativeKernel(queue.raw(), run_native_kernel, static_cast<void*>(block.data()),
                                         block.size() * sizeof(void*), mems.count, mems.data,
                                         places.empty() ? nullptr : places.data(), events...);
        });
    });
}

}  // namespace oclpp::core

void oclpp::detail::set_local_arg(const core::Kernel& kernel, cl_uint index, std::size_t element_bytes,
                                  std::size_t len) {
    core::set_raw_arg(kernel, index,
                      core::internal::to_bytes("set_kernel_arg_local", element_bytes, 0, len).size, nullptr);
}
