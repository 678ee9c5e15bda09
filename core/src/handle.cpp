// The reference counts of OpenCL objects.
#include <oclpp/core/handle.hpp>

#include <atomic>

#include <oclpp/core/release_hook.hpp>

#include "check.hpp"

namespace oclpp::core {
namespace {

template <class Raw>
void count_reference(const char* operation, cl_int(CL_API_CALL* change)(Raw), Raw raw) {
    internal::check(change(internal::live(operation, raw)), operation);
}

/// OpenCL 1.1 has neither this query nor the functions that count a device's references.
bool is_sub_device(const char* operation, cl_device_id device) {
    cl_device_id parent = nullptr;
    return clGetDeviceInfo(internal::live(operation, device), CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id),
                           static_cast<void*>(&parent), nullptr) == CL_SUCCESS &&
           parent != nullptr;
}

template <class Raw>
struct Counting {
    void (*retain)(Raw);
    void (*release)(Raw);
};

constexpr Counting<cl_platform_id> counting(cl_platform_id) {
    constexpr auto uncounted = [](cl_platform_id) {};
    return {uncounted, uncounted};
}
constexpr Counting<cl_device_id> counting(cl_device_id) { return {retain_device, release_device}; }
constexpr Counting<cl_context> counting(cl_context) { return {retain_context, release_context}; }
constexpr Counting<cl_command_queue> counting(cl_command_queue) {
    return {retain_command_queue, release_command_queue};
}
constexpr Counting<cl_mem> counting(cl_mem) { return {retain_mem_object, release_mem_object}; }
constexpr Counting<cl_sampler> counting(cl_sampler) { return {retain_sampler, release_sampler}; }
constexpr Counting<cl_program> counting(cl_program) { return {retain_program, release_program}; }
constexpr Counting<cl_kernel> counting(cl_kernel) { return {retain_kernel, release_kernel}; }
constexpr Counting<cl_event> counting(cl_event) { return {retain_event, release_event}; }

constinit std::atomic<void (*)(const detail::Release&)> release_hook = nullptr;

/// Zero if the query fails.
template <class Value, class Raw>
Value plain_info(cl_int(CL_API_CALL* query)(Raw, cl_uint, std::size_t, void*, std::size_t*), Raw raw,
                 cl_uint key) {
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the value may be a handle.
    query(raw, key, sizeof value, static_cast<void*>(&value), nullptr);
    return value;
}

cl_context context_of(cl_platform_id) { return nullptr; }
cl_context context_of(cl_device_id) { return nullptr; }
cl_context context_of(cl_context raw) { return raw; }
cl_context context_of(cl_command_queue raw) {
    return plain_info<cl_context>(clGetCommandQueueInfo, raw, CL_QUEUE_CONTEXT);
}
cl_context context_of(cl_mem raw) { return plain_info<cl_context>(clGetMemObjectInfo, raw, CL_MEM_CONTEXT); }
cl_context context_of(cl_sampler raw) {
    return plain_info<cl_context>(clGetSamplerInfo, raw, CL_SAMPLER_CONTEXT);
}
cl_context context_of(cl_program raw) {
    return plain_info<cl_context>(clGetProgramInfo, raw, CL_PROGRAM_CONTEXT);
}
cl_context context_of(cl_kernel raw) {
    return plain_info<cl_context>(clGetKernelInfo, raw, CL_KERNEL_CONTEXT);
}
cl_context context_of(cl_event raw) { return plain_info<cl_context>(clGetEventInfo, raw, CL_EVENT_CONTEXT); }

bool may_free(void* /*any other object*/) { return true; }
/// An event may hold the last reference to its queue.
bool may_free(cl_event raw) {
    auto* const queue = plain_info<cl_command_queue>(clGetEventInfo, raw, CL_EVENT_COMMAND_QUEUE);
    return queue != nullptr &&
           plain_info<cl_uint>(clGetCommandQueueInfo, queue, CL_QUEUE_REFERENCE_COUNT) == 1;
}

}  // namespace

void retain_device(cl_device_id device) {
    if (is_sub_device(__func__, device)) count_reference(__func__, clRetainDevice, device);
}

void release_device(cl_device_id device) {
    if (is_sub_device(__func__, device)) count_reference(__func__, clReleaseDevice, device);
}

void retain_context(cl_context context) { count_reference(__func__, clRetainContext, context); }
void release_context(cl_context context) { count_reference(__func__, clReleaseContext, context); }
void retain_command_queue(cl_command_queue queue) { count_reference(__func__, clRetainCommandQueue, queue); }
void release_command_queue(cl_command_queue queue) {
    count_reference(__func__, clReleaseCommandQueue, queue);
}
void retain_mem_object(cl_mem mem) { count_reference(__func__, clRetainMemObject, mem); }
void release_mem_object(cl_mem mem) { count_reference(__func__, clReleaseMemObject, mem); }
void retain_sampler(cl_sampler sampler) { count_reference(__func__, clRetainSampler, sampler); }
void release_sampler(cl_sampler sampler) { count_reference(__func__, clReleaseSampler, sampler); }
void retain_program(cl_program program) { count_reference(__func__, clRetainProgram, program); }
void release_program(cl_program program) { count_reference(__func__, clReleaseProgram, program); }
void retain_kernel(cl_kernel kernel) { count_reference(__func__, clRetainKernel, kernel); }
void release_kernel(cl_kernel kernel) { count_reference(__func__, clReleaseKernel, kernel); }
void retain_event(cl_event event) { count_reference(__func__, clRetainEvent, event); }
void release_event(cl_event event) { count_reference(__func__, clReleaseEvent, event); }

}  // namespace oclpp::core

namespace oclpp::detail {

void set_release_hook(void (*hook)(const Release&)) noexcept { core::release_hook = hook; }

template <class Raw>
void References<Raw>::add(Raw raw) {
    core::counting(raw).retain(raw);
}

template <class Raw>
void References<Raw>::drop(Raw raw) noexcept {
    try {
        if (const auto hook = core::release_hook.load(std::memory_order_acquire)) [[unlikely]] {
            return hook({raw, std::is_same_v<Raw, cl_event>,
                         [](void* erased) { return core::context_of(static_cast<Raw>(erased)); },
                         [](void* erased) { return core::may_free(static_cast<Raw>(erased)); },
                         [](void* erased) { core::counting(Raw{}).release(static_cast<Raw>(erased)); }});
        }
        core::counting(raw).release(raw);
    } catch (...) {
        report_unreceived(std::current_exception());
    }
}

template struct References<cl_platform_id>;
template struct References<cl_device_id>;
template struct References<cl_context>;
template struct References<cl_command_queue>;
template struct References<cl_mem>;
template struct References<cl_sampler>;
template struct References<cl_program>;
template struct References<cl_kernel>;
template struct References<cl_event>;

}  // namespace oclpp::detail
