// Counts the references that the application holds.
#include "layer.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace oclpp::test {
namespace layer {
namespace {

struct Handles {
    std::unordered_map<const void*, LiveHandle> live;
    std::uint64_t next_serial = 0;
};

std::string name_of(Kind kind) {
    constexpr const char* names[] = {"sub-device", "context", "queue", "memory", "sampler",
                                     "program",    "kernel",  "event", "SVM"};
    return names[static_cast<std::size_t>(kind)];
}

/// Called before the driver lets go of the object, since another thread may be given its address at once.
bool drop_reference(Kind kind, const void* handle) {
    const auto guard = lock();
    auto& live = instance<Handles>().live;
    const auto found = live.find(handle);
    if (found == live.end()) {
        add_violation("released a reference that was not held: " + name_of(kind));
        return false;
    }
    if (--found->second.references == 0) live.erase(found);
    return true;
}

template <Kind Which, auto Retain, auto Release>
void count_retain_and_release(cl_icd_dispatch& table) {
    table.*Retain = [](auto handle) {
        const cl_int status = (real.*Retain)(handle);
        if (status == CL_SUCCESS) count_reference(Which, handle);
        return status;
    };
    table.*Release = [](auto handle) {
        return !handle || drop_reference(Which, handle) ? (real.*Release)(handle) : CL_INVALID_VALUE;
    };
}

bool is_sub_device(cl_device_id device) {
    cl_device_id parent = nullptr;
    real.clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id), static_cast<void*>(&parent),
                         nullptr);
    return parent != nullptr;
}

/// Counts the handles that `create(count_out)` writes to `handles`.
template <class Handle>
cl_int count_several(Kind kind, const Handle* handles, cl_uint* count_out, auto create) {
    cl_uint count = 0;
    const cl_int status = create(&count);
    if (status != CL_SUCCESS) return status;
    for (cl_uint i = 0; handles && i < count; ++i) count_reference(kind, handles[i]);
    if (count_out) *count_out = count;
    return status;
}

void count_devices(cl_icd_dispatch& table) {
    table.clCreateSubDevices = [](auto device, auto properties, auto capacity, auto devices, auto count_out) {
        return count_several(Kind::sub_device, devices, count_out, [&](cl_uint* count) {
            return real.clCreateSubDevices(device, properties, capacity, devices, count);
        });
    };
    table.clRetainDevice = [](cl_device_id device) {
        if (is_sub_device(device)) count_reference(Kind::sub_device, device);
        return real.clRetainDevice(device);
    };
    table.clReleaseDevice = [](cl_device_id device) {
        if (is_sub_device(device) && !drop_reference(Kind::sub_device, device)) return CL_INVALID_DEVICE;
        return real.clReleaseDevice(device);
    };
}

void count_svm(cl_icd_dispatch& table) {
    table.clSVMAlloc = [](auto... args) {
        void* pointer = real.clSVMAlloc(args...);
        if (pointer) count_reference(Kind::svm, pointer);
        return pointer;
    };
    table.clSVMFree = [](cl_context context, void* pointer) {
        if (!pointer || drop_reference(Kind::svm, pointer)) real.clSVMFree(context, pointer);
    };
    table.clEnqueueSVMFree = [](auto queue, cl_uint count, void** pointers, auto callback, auto... rest) {
        // With a callback, it is the application that frees them.
        const auto freed = std::span(pointers, pointers && !callback ? count : 0);
        for (void* pointer : freed) drop_reference(Kind::svm, pointer);
        const cl_int status = real.clEnqueueSVMFree(queue, count, pointers, callback, rest...);
        if (status != CL_SUCCESS)
            for (void* pointer : freed) count_reference(Kind::svm, pointer);
        return status;
    };
}

}  // namespace

void count_reference(Kind kind, const void* handle) {
    const auto guard = lock();
    auto& handles = instance<Handles>();
    auto& entry = handles.live[handle];
    if (entry.references == 0) entry = {.handle = handle, .kind = kind, .serial = handles.next_serial++};
    ++entry.references;
}

void install_counting(cl_icd_dispatch& table) {
    using Table = cl_icd_dispatch;
    count_retain_and_release<Kind::context, &Table::clRetainContext, &Table::clReleaseContext>(table);
    count_retain_and_release<Kind::queue, &Table::clRetainCommandQueue, &Table::clReleaseCommandQueue>(table);
    count_retain_and_release<Kind::memory, &Table::clRetainMemObject, &Table::clReleaseMemObject>(table);
    count_retain_and_release<Kind::sampler, &Table::clRetainSampler, &Table::clReleaseSampler>(table);
    count_retain_and_release<Kind::program, &Table::clRetainProgram, &Table::clReleaseProgram>(table);
    count_retain_and_release<Kind::kernel, &Table::clRetainKernel, &Table::clReleaseKernel>(table);
    count_retain_and_release<Kind::event, &Table::clRetainEvent, &Table::clReleaseEvent>(table);
    table.clCreateKernelsInProgram = [](auto program, auto capacity, auto kernels, auto count_out) {
        return count_several(Kind::kernel, kernels, count_out, [&](cl_uint* count) {
            return real.clCreateKernelsInProgram(program, capacity, kernels, count);
        });
    };
    count_devices(table);
    count_svm(table);
}

}  // namespace layer

std::vector<LiveHandle> live_handles() {
    const auto guard = layer::lock();
    std::vector<LiveHandle> handles;
    for (const auto& [handle, entry] : layer::instance<layer::Handles>().live) handles.push_back(entry);
    std::ranges::sort(handles, {}, &LiveHandle::serial);
    return handles;
}

std::size_t live_count(Kind kind) {
    return static_cast<std::size_t>(std::ranges::count(live_handles(), kind, &LiveHandle::kind));
}

std::size_t references(const void* handle) {
    const auto guard = layer::lock();
    const auto& live = layer::instance<layer::Handles>().live;
    const auto found = live.find(handle);
    return found == live.end() ? 0 : found->second.references;
}

std::uint64_t next_serial() {
    const auto guard = layer::lock();
    return layer::instance<layer::Handles>().next_serial;
}

std::string describe(const std::vector<LiveHandle>& handles) {
    std::map<Kind, std::size_t> counts;
    for (const auto& handle : handles) ++counts[handle.kind];
    std::string text;
    for (const auto& [kind, count] : counts)
        text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + layer::name_of(kind);
    return text;
}

}  // namespace oclpp::test
