// The reference counts of OpenCL objects.
#include <oclpp/core/handle.hpp>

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

template <class Raw>
void References<Raw>::add(Raw raw) {
    core::counting(raw).retain(raw);
}

template <class Raw>
void References<Raw>::drop(Raw raw) noexcept {
    try {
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
