// Steers the tests around the defect `parent_freed_in_use`, which would fail one now and then.
#include "layer.hpp"

#include <mutex>
#include <string_view>
#include <vector>

namespace oclpp::test::layer {
namespace {

bool is_of_pocl7(cl_mem buffer) {
    cl_context context = nullptr;
    std::size_t bytes = 0;
    real.clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context, nullptr);
    real.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &bytes);
    std::vector<cl_device_id> devices(bytes / sizeof(cl_device_id));
    real.clGetContextInfo(context, CL_CONTEXT_DEVICES, bytes, devices.data(), nullptr);
    char version[256] = {};
    real.clGetDeviceInfo(devices.at(0), CL_DEVICE_VERSION, sizeof version - 1, version, nullptr);
    const bool is_pocl = std::string_view(version).find("PoCL") != std::string_view::npos;
    real.clGetDeviceInfo(devices.at(0), CL_DRIVER_VERSION, sizeof version - 1, version, nullptr);
    return is_pocl && std::string_view(version).starts_with("7.");
}

/// The count of live handles does not see this reference, so it still finds a parent that is leaked.
void keep_for_good(cl_mem parent) {
    static std::mutex mutex;
    static auto* const kept = new std::vector<cl_mem>;
    const std::scoped_lock lock(mutex);
    real.clRetainMemObject(parent);
    kept->push_back(parent);
}

}  // namespace

void install_parent_keeping(cl_icd_dispatch& table) {
    table.clCreateSubBuffer = [](cl_mem parent, auto... rest) {
        cl_mem part = real.clCreateSubBuffer(parent, rest...);
        if (part && is_of_pocl7(parent)) keep_for_good(parent);
        return part;
    };
}

}  // namespace oclpp::test::layer
