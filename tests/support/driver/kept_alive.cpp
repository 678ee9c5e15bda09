// Steers the tests around the defects `parent_freed_in_use` and `queue_freed_by_worker`, which would fail one
// now and then. The count of live handles does not see the references taken here, so it still finds leaks.
#include "layer.hpp"

#include <cstdlib>
#include <mutex>
#include <string>
#include <vector>

namespace oclpp::test::layer {
namespace {

bool is_on_driver(cl_device_id device, std::string_view name) {
    cl_platform_id platform = nullptr;
    real.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
    return driver_name(platform).starts_with(name);
}

cl_device_id first_device_of(cl_mem buffer) {
    cl_context context = nullptr;
    std::size_t bytes = 0;
    real.clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context, nullptr);
    real.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &bytes);
    std::vector<cl_device_id> devices(bytes / sizeof(cl_device_id));
    real.clGetContextInfo(context, CL_CONTEXT_DEVICES, bytes, devices.data(), nullptr);
    return devices.at(0);
}

void keep_parent(cl_mem parent) {
    if (!is_on_driver(first_device_of(parent), "pocl7")) return;
    // Where LeakSanitizer can reach them.
    static auto* const kept = new std::vector<cl_mem>;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    real.clRetainMemObject(parent);
    kept->push_back(parent);
}

cl_command_queue keep_queue(cl_command_queue queue, cl_device_id device) {
    if (!queue || !is_on_driver(device, "intel")) return queue;
    // At exit the driver finishes the queues that are left, which the tests of exit must be free of.
    const char* const role = std::getenv("OCLPP_TEST_ROLE");
    if (role && std::string(role) == "exits") return queue;
    cl_command_queue_properties properties = 0;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
    if (!(properties & CL_QUEUE_ON_DEVICE)) real.clRetainCommandQueue(queue);
    return queue;
}

}  // namespace

void install_keeping_alive(cl_icd_dispatch& table) {
    table.clCreateSubBuffer = [](cl_mem parent, auto... rest) {
        cl_mem part = real.clCreateSubBuffer(parent, rest...);
        if (part) keep_parent(parent);
        return part;
    };
    table.clCreateCommandQueue = [](cl_context context, cl_device_id device, auto... rest) {
        return keep_queue(real.clCreateCommandQueue(context, device, rest...), device);
    };
    table.clCreateCommandQueueWithProperties = [](cl_context context, cl_device_id device, auto... rest) {
        return keep_queue(real.clCreateCommandQueueWithProperties(context, device, rest...), device);
    };
}

}  // namespace oclpp::test::layer
